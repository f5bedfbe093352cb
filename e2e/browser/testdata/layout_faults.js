() => {
  const faults = [];
  const root = document.querySelector("dialog") ?? document.body;
  // The registry's page and the table of contents are meant to scroll sideways.
  const counts = (element) => element.checkVisibility() && !element.closest(".frame, .contents, .visually-hidden");

  for (const element of [...root.querySelectorAll("*")].filter(counts)) {
    if (element.getBoundingClientRect().right > innerWidth + 1) {
      faults.push(`off the screen: ${element.outerHTML.slice(0, 120)}`);
    }
  }
  const linesOf = (text, from, to) => {
    const range = new Range();
    range.setStart(text, from);
    range.setEnd(text, to);
    return [...range.getClientRects()];
  };
  const lineCount = (lines) => new Set(lines.map(({ top }) => Math.round(top))).size;
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!counts(text.parentElement)) continue;
    const lines = linesOf(text, 0, text.length);
    const edge = (text.parentElement.closest(".card, dialog") ?? root).getBoundingClientRect().right;
    if (lines.some(({ right }) => right > edge + 1)) faults.push(`cut off: ${text.data}`);
    const size = parseFloat(getComputedStyle(text.parentElement).fontSize);
    if (lineCount(lines) > 2 && lines.every(({ width }) => width < 2.5 * size)) faults.push(`squeezed: ${text.data}`);
    for (const { 0: sum, index } of text.data.matchAll(/₩[\d,]*\d|\d[\d,]*[조억만원]/g)) {
      if (lineCount(linesOf(text, index, index + sum.length)) > 1) faults.push(`broken sum: ${sum} in ${text.data}`);
    }
  }

  if (document.querySelectorAll("h1").length !== 1) faults.push("not exactly one h1");
  const leaks = /\{[\w.]+\}|undefined|\bnull\b|NaN|\[object|(?<=^|· )[a-z]+\.(?!pdf|jpg)[\w.]*(?=\s|$)/gm;
  return faults.concat(root.innerText.match(leaks) ?? []);
}

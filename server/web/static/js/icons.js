// Each level has a shape of its own, so that none is told by colour alone.

const circle = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";
const sheet = "M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8zM14 3v5h5";

const outlines = {
  stop: "M8.3 3h7.4L21 8.3v7.4L15.7 21H8.3L3 15.7V8.3zM9 9l6 6M15 9l-6 6",
  warn: "M12 3.5 21.5 20h-19zM12 10v4.5M12 17.2v.1",
  info: `${circle}M12 11v5.5M12 7.8v.1`,
  good: `${circle}M8 12.3l2.8 2.8L16 9.5`,
  unknown:
    "M6 3h12a3 3 0 0 1 3 3v12a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3z" +
    "M9.5 9.7a2.5 2.5 0 1 1 3.6 2.2c-.7.4-1.1 .9-1.1 1.7M12 16.8v.1",
  waiting: `${circle}M12 7.5V12l3 2`,
  check: "M6 12.5l4 4 8-9",
  close: "M6 6l12 12M18 6 6 18",
  file: `${sheet}M9 13h6M9 17h4`,
  upload: `${sheet}M12 17.5v-6M9.5 14l2.5-2.5 2.5 2.5`,
  adjust: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  copy: "M9 9h11v11H9zM15 9V4H4v11h5",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7z",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  calendar: "M4 6h16v14H4zM4 10.5h16M8.5 3.5v4M15.5 3.5v4",
  bell: "M5 17h14l-1.5-2.5V10a5.5 5.5 0 0 0-11 0v4.5zM10 20h4",
  share: "M12 15V4M8.5 7.5 12 4l3.5 3.5M7 11H5v9h14v-9h-2",
  previous: "M14.5 6l-6 6 6 6",
  next: "M9.5 6l6 6-6 6",
};

/** @typedef {keyof typeof outlines} IconName */

/**
 * Draws an icon. It is hidden from screen readers: words always stand beside it.
 * @param {IconName} name
 */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", outlines[name]);
  return svg;
}

import { forgetOldDrafts } from "./ask/draft.js";
import { fill, h, landmark, show } from "./dom.js";
import { language, otherLanguageAddress, t } from "./language.js";
import { noteInLayer } from "./layers.js";
import { historyAddress, homeAddress, jobInAddress } from "./routes.js";
import { errorView } from "./views/ended.js";
import { historyView } from "./views/history.js";
import { homeView } from "./views/home.js";
import { followJob } from "./views/job.js";

/** Aborted when the user leaves the current view, which ends its requests and its stream. */
let visit = new AbortController();

/**
 * How far down each view was left. The browser would put it back before the view is there.
 * @type {Map<string, number>}
 */
const scrolled = new Map();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const top = history.state?.visited && scrolled.get(location.href);
  noteInLayer({ visited: true });
  drawSiteLinks();
  document.body.classList.add("opening");
  try {
    const named = jobInAddress();
    if (named) await followJob(named.jobId, named.since, signal);
    else show(location.hash === historyAddress ? await historyView() : homeView(signal), signal);
  } catch (error) {
    show(errorView(error), signal);
  }
  if (signal.aborted) return;
  document.body.classList.remove("opening");
  if (top) window.scrollTo(0, top);
}

function drawSiteLinks() {
  const other = language === "ko" ? "en" : "ko";
  /** @type {(address: string, label: string) => HTMLElement} */
  const link = (address, label) =>
    h("a", { href: address, "aria-current": (location.hash || homeAddress) === address && "page" }, label);
  fill(
    landmark("site-links"),
    link(historyAddress, t("site.history")),
    h("a", { href: otherLanguageAddress(), lang: other, hreflang: other }, t("site.otherLanguage")),
  );
}

document.documentElement.lang = language;
forgetOldDrafts();
history.scrollRestoration = "manual";
window.addEventListener("hashchange", ({ oldURL }) => {
  scrolled.set(oldURL, window.scrollY);
  route();
});
// A file dropped beside the drop zone would otherwise replace the page.
for (const type of ["dragover", "drop"]) window.addEventListener(type, (event) => event.preventDefault());
await route();

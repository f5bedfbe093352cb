import { accountView } from "./account/account.js";
import { mailTokenView, recoveryView } from "./account/tokens.js";
import { forgetOldDrafts } from "./ask/draft.js";
import { fill, h, landmark, show } from "./dom.js";
import { homeView } from "./home/home.js";
import { language, otherLanguageAddress, t } from "./language.js";
import { noteInLayer } from "./layers.js";
import { getLease } from "./lease/api.js";
import { sharedView } from "./report/shared.js";
import { ApiError } from "./request.js";
import { accountAddress, historyAddress, startAddress, jobInAddress, shareToken, siteAddress } from "./routes.js";
import { errorView } from "./views/ended.js";
import { historyView } from "./views/history.js";
import { followJob } from "./views/job.js";
import { landingView, startView } from "./views/start.js";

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
    if (named && !shareToken) await followJob(named.jobId, named.since, signal);
    else show(await viewInAddress(signal), signal);
  } catch (error) {
    const signedOut = error instanceof ApiError && error.code === "SIGNED_OUT";
    show(signedOut ? await accountView().catch(errorView) : errorView(error), signal);
  }
  if (signal.aborted) return;
  document.body.classList.remove("opening");
  if (top) window.scrollTo(0, top);
}

/** @type {(signal: AbortSignal) => HTMLElement | Promise<HTMLElement>} */
function viewInAddress(signal) {
  if (shareToken) return sharedView(shareToken, signal);
  const [, name, id = ""] = /^#\/(\w+)(?:\/([\w-]+))?/.exec(location.hash) ?? [];
  switch (name) {
    case "history":
      return historyView();
    case "homes":
      return id ? homeView(id, signal) : historyView();
    case "leases":
      return id ? getLease(id, signal).then(({ homeId }) => homeView(homeId, signal)) : historyView();
    case "account":
      return accountView(id);
    case "recover":
      return recoveryView(id, historyAddress);
    case "handover":
      return recoveryView(id, accountAddress);
    case "confirm":
    case "unsubscribe":
      return mailTokenView(name, id);
    default:
      return location.hash ? startView(signal) : landingView(signal);
  }
}

function drawSiteLinks() {
  const other = language === "ko" ? "en" : "ko";
  /** @type {(address: string, label: string) => HTMLElement} */
  const link = (address, label) =>
    h("a", { href: address, "aria-current": (location.hash || startAddress) === address && "page" }, label);
  fill(
    landmark("site-links"),
    !shareToken && link(historyAddress, t("site.history")),
    h("a", { href: otherLanguageAddress(), lang: other, hreflang: other }, t("site.otherLanguage")),
  );
}

document.documentElement.lang = language;
document.querySelector(".brand")?.setAttribute("href", siteAddress);
forgetOldDrafts();
history.scrollRestoration = "manual";
window.addEventListener("hashchange", ({ oldURL }) => {
  scrolled.set(oldURL, window.scrollY);
  route();
});
// A file dropped beside the drop zone would otherwise replace the page.
for (const type of ["dragover", "drop"]) window.addEventListener(type, (event) => event.preventDefault());
await route();

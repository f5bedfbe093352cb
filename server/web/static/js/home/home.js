// A home's page: where the tenant stands, why, what comes next, and then its calendar and its papers.

/** @import { Alarm, Home, Lease } from "../types.js" */
import { getAccount } from "../account/api.js";
import { hasMovedIn } from "../ask/answers.js";
import { button, buttonRow, confirmDialog, errorNotice, notice } from "../controls.js";
import { announce, fill, h } from "../dom.js";
import { t } from "../language.js";
import { changeLease, getLease } from "../lease/api.js";
import { openNewLease } from "../lease/dates.js";
import { leaseCard } from "../lease/lease.js";
import { remindersCard } from "../lease/reminders.js";
import { calendarCard, nextStepCard } from "../lease/steps.js";
import { openAnswers } from "../report/actions.js";
import { verdictCard } from "../report/verdict.js";
import { accountAddress, go, jobAddress } from "../routes.js";
import { changeHome, getHome } from "./api.js";
import { draftsCard } from "./drafts.js";
import { openNewCopy, papersCard } from "./papers.js";
import { renewalCard } from "./renewal.js";

/** @type {(homeId: string, signal: AbortSignal) => Promise<HTMLElement>} */
export async function homeView(homeId, signal) {
  const load = async () => {
    const home = await getHome(homeId, signal);
    return { home, lease: home.leaseId ? await getLease(home.leaseId, signal) : undefined };
  };
  const [first, account] = await Promise.all([load(), getAccount()]);
  const view = h("div", { class: "narrow stack", "data-view": "home" });
  const errors = h("div", { role: "alert", class: "error-slot floating" });
  // It may be showing a link that cannot be shown again.
  const reminders = first.lease && remindersCard(first.lease, account);
  const unprotected =
    !account.signedIn &&
    !account.recoveryLinkAt &&
    notice("warn", h("p", {}, t("lease.keepAccess")), h("a", { href: accountAddress }, t("account.title")));

  let [queue, waiting] = [Promise.resolve(), 0];
  /**
   * Sends changes in turn, however fast they come, and draws what is stored once the last is answered.
   * @param {() => Promise<unknown>} request
   */
  function send(request) {
    /** @param {unknown} error */
    const fail = (error) => fill(errors, errorNotice(error, () => send(request)));
    if (waiting++ === 0) fill(errors);
    queue = queue.then(async () => {
      await request().catch(fail);
      const stored = waiting === 1 && (await load().catch(fail));
      if (--waiting === 0 && stored) redraw(stored.home, stored.lease);
    });
  }

  /** @type {import("./papers.js").Change} */
  const change = (body) => send(async () => changeHome(homeId, body(await getHome(homeId))));

  /** @type {(home: Home, lease: Lease | undefined) => void} */
  function draw(home, lease) {
    const papers = papersCard(home, change, signal);
    const { stage, jobId } = home.standing;
    const help = jobId && hasMovedIn(stage) && [stage === "living" && renewalCard(home), draftsCard(homeId)];
    if (!lease) return fill(view, standingCard(home, signal), papers, help, errors);
    /** @type {import("../lease/lease.js").Change} */
    const changeIt = (body) => send(() => changeLease(lease.leaseId, body));
    /** @type {import("../lease/steps.js").Tick} */
    const tick = ({ id }, done) => changeIt({ steps: [{ id, done }] });
    const managing = leaseCard(lease, home, changeIt, () => send(async () => {}));
    // Once the lease has ended, the first question is what became of it.
    const asking = lease.stage === "overdue" && !lease.unpaid;
    // Beside "do not pay", a step towards moving in reads as a go-ahead.
    const next = home.standing.outcome !== "do_not_pay" && nextStepCard(lease, tick, () => openNewCopy(homeId, signal));
    return fill(
      view,
      [asking && managing, standingCard(home, signal, Boolean(next)), next, unprotected, papers, help],
      [(!lease.depositReturned || lease.hasFeed) && reminders, calendarCard(lease, tick), !asking && managing, errors],
    );
  }

  /** @type {typeof draw} */
  function redraw(home, lease) {
    const step = document.activeElement?.closest("[data-step]")?.getAttribute("data-step");
    draw(home, lease);
    if (!errors.hasChildNodes()) announce(t("lease.saved"));
    const focused = view.querySelector(step ? `[data-step="${step}"] input` : "h1");
    if (focused instanceof HTMLElement) focused.focus();
  }

  draw(first.home, first.lease);
  return view;
}

/**
 * @param {Home} home
 * @param {AbortSignal} signal
 * @param {boolean} [hasNextStep] of its lease's, which then leads unless there is an alarm
 */
function standingCard(home, signal, hasNextStep) {
  const { address, leaseId, standing } = home;
  const { jobId, alarms, outcome } = standing;
  const answer = jobId ? (/** @type {string} */ option) => openAnswers(jobId, signal, option) : undefined;
  const shown = hasNextStep && alarms.length === 0 && outcome !== "act_now" ? { ...standing, nextSteps: [] } : standing;
  // Planning the signing is not what to do next while the decision says to hold back.
  const look = outcome === "do_not_pay" || outcome === "find_out" ? undefined : "primary";
  return h(
    "div",
    { class: "stack" },
    verdictCard(shown, { address, homeId: home.homeId, answer, control: (alarm) => acceptButton(home, alarm) }),
    jobId &&
      buttonRow(
        !leaseId && button(t("lease.start"), () => openNewLease(home, jobId), { look, icon: "calendar" }),
        h("a", { class: "button", href: jobAddress(jobId) }, t("home.openReport")),
        button(t("report.otherTerms"), () => openAnswers(jobId, signal), { icon: "adjust" }),
      ),
  );
}

/** @type {(home: Home, alarm: Alarm) => HTMLElement | false} */
function acceptButton({ homeId, answers: { accepted = [] } }, { id, title }) {
  if (!id) return false;
  const accept = async () => {
    await changeHome(homeId, { accepted: [...accepted, id] });
    await go(location.hash);
  };
  const label = t("home.accept");
  const ask = () => confirmDialog(label, t("home.accept.body", { title }), accept, label, t("action.cancel"));
  return button(label, ask, { look: "link" });
}

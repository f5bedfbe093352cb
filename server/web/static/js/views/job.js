/** @import { Job } from "../types.js" */
import { getJob, getQuestions, streamEvents } from "../api.js";
import { show } from "../dom.js";
import { getHome } from "../home/api.js";
import { dropLayers } from "../layers.js";
import { reportView } from "../report/report.js";
import { isPassing, stallMilliseconds } from "../request.js";
import { endedView, errorView } from "./ended.js";
import { progressView } from "./progress.js";
import { reviewView } from "./review.js";

/**
 * Shows a job, and keeps the view in step with it until it ends or signal is aborted. Events only
 * say when to look: the stored job decides the view, so a replayed event cannot bring back an old one.
 * @param {string} jobId
 * @param {string | undefined} since
 * @param {AbortSignal} signal
 */
export async function followJob(jobId, since, signal) {
  const stream = new AbortController();
  signal.addEventListener("abort", () => stream.abort());
  let job = await getJob(jobId, signal);
  const progress = progressView(job);
  let shown = "";

  const draw = async () => {
    const view = viewFor(job, shown);
    if (view === shown || signal.aborted) return;
    if (view === "review") {
      const [raised, home] = await Promise.all([getQuestions(jobId), job.homeId ? getHome(job.homeId) : undefined]);
      if (!signal.aborted) show(reviewView(job, raised, home, signal), signal);
    } else {
      // Back should not lead through questions that are over.
      await dropLayers();
      if (view === "ended") stream.abort();
      const ended = () => (job.result ? reportView(job, job.result, since, signal) : endedView(job, signal));
      show(view === "ended" ? ended() : progress.element, signal);
    }
    shown = view;
  };

  // One look at a time, so that a slow answer cannot overwrite a later one.
  let looking = Promise.resolve();
  const look = () => {
    looking = looking.then(async () => {
      if (stream.signal.aborted) return;
      try {
        job = await getJob(jobId, signal);
        await draw();
        progress.setConnected(true);
      } catch (error) {
        // While the server is out of reach, it is looked at again and again.
        if (isPassing(error)) return progress.setConnected(false);
        stream.abort();
        show(errorView(error), signal);
      }
    });
  };

  await draw();
  // A stream that has stalled gives no sign.
  const watch = () => {
    if (stream.signal.aborted) return;
    if (!document.hidden) look();
    looking.then(() => setTimeout(watch, stallMilliseconds));
  };
  setTimeout(watch, stallMilliseconds);
  streamEvents(jobId, stream.signal, {
    onEvent(event) {
      progress.add(event);
      if (event.phase !== job.phase) look();
    },
    onConnection: look,
  });
}

/**
 * @param {Job} job
 * @param {string} shown the view on screen
 */
function viewFor(job, shown) {
  if (job.status !== "PENDING" && job.status !== "IN_PROGRESS") return "ended";
  // A failed reservation returns to review, whose form must still be there to show why.
  const reviewing = job.phase === "awaiting_approval" || (job.phase === "reserving" && shown === "review");
  return reviewing ? "review" : "progress";
}

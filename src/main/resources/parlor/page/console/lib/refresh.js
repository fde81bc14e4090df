import { onOutcome } from "./actions.js";

export const POLL_MS = 2000;

/**
 * Runs a task now, after each action, on a return to the tab, and at any interval. Runs never
 * overlap, so an older reply cannot replace a newer.
 * @param {() => Promise<void>} task it must not fail
 * @param {number} [intervalMs]
 * @returns {() => void} what stops it
 */
export function keepFresh(task, intervalMs) {
  let timer = 0;
  let running = false;
  let wanted = false;
  let stopped = false;

  async function run() {
    wanted = true;
    if (running) {
      return;
    }
    running = true;
    clearTimeout(timer);
    while (wanted && !stopped) {
      wanted = false;
      await task();
    }
    running = false;
    if (intervalMs && !stopped) {
      timer = setTimeout(run, intervalMs);
    }
  }

  const runIfVisible = () => document.hidden || run();
  const stopListening = onOutcome(run);
  document.addEventListener("visibilitychange", runIfVisible);
  run();
  return () => {
    stopped = true;
    clearTimeout(timer);
    stopListening();
    document.removeEventListener("visibilitychange", runIfVisible);
  };
}

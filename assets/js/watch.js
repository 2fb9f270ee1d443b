// Keep a class's pages synchronised with the server: poll its status, and count down its timer.
import { useStoreValue } from "./store.js";
import { CLOCK_OFFSET, refreshPage } from "./transport.js";

export const POLL_INTERVAL_MS = 800;
const POLL_TIMEOUT_MS = 5000;
const TICK_INTERVAL_MS = 250;

/**
 * Poll `url`, and refresh the page whenever the response is not `status`.
 * @param {string} url
 * @param {string} status
 * @returns {() => void} The function that stops polling.
 */
function startPolling(url, status) {
  let isActive = true;
  // The random delay spreads a class's requests over the interval.
  let timer = setTimeout(pollStatus, POLL_INTERVAL_MS * Math.random());

  async function pollStatus() {
    try {
      const signal = AbortSignal.timeout(POLL_TIMEOUT_MS);
      const response = await fetch(url, { cache: "no-store", signal });
      if (!response.ok) throw new Error(`${url} returned status ${response.status}.`);
      const hasChanged = (await response.text()) !== status;
      if (isActive && (hasChanged || "offline" in document.body.dataset)) refreshPage();
    } catch {
      if (isActive) document.body.dataset.offline = "";
    }
    if (isActive) timer = setTimeout(pollStatus, POLL_INTERVAL_MS);
  }

  return () => {
    isActive = false;
    clearTimeout(timer);
  };
}

/** @param {{url: string, state: string}} props */
export function Watch({ url, state }) {
  React.useEffect(() => startPolling(url, state), [url, state]);
  return null;
}

/**
 * @param {number} deadline A Unix timestamp on the server's clock.
 * @param {number} clockOffsetMs The server's clock minus this device's, which may be wrong.
 */
export function formatTimeLeft(deadline, clockOffsetMs) {
  const seconds = Math.ceil(deadline - (Date.now() + clockOffsetMs) / 1000);
  if (seconds <= 0) return "Time is up";
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`;
}

/** @param {{deadline: number}} props */
export function Countdown({ deadline }) {
  const clockOffsetMs = Number(useStoreValue(CLOCK_OFFSET) ?? 0);
  const [, rerender] = React.useReducer((count) => count + 1, 0);
  React.useEffect(() => {
    const timer = setInterval(rerender, TICK_INTERVAL_MS);
    return () => clearInterval(timer);
  }, []);
  const text = formatTimeLeft(deadline, clockOffsetMs);
  return React.createElement("span", { className: "countdown", role: "timer" }, text);
}

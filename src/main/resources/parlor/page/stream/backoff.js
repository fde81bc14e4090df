const FIRST_RETRY_MS = 250;
export const LAST_RETRY_MS = 4000;

/**
 * How long to wait before the next try. The spread keeps a restarted server's spectators from all
 * returning at once.
 * @param {number} failures how many came before this one
 */
export function retryDelay(failures) {
  return Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures) * (0.5 + Math.random() / 2);
}

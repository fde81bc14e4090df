// Makes a double tap or click count once, where its first half has done something. By the second half a bot
// may have answered, or another button may lie under the finger.

const DOUBLE_MS = 500;
const NEAR_PX = 24;

/** @type {MouseEvent | null} */
let latest = null;
/** @type {MouseEvent | null} */
let acted = null;
let isMouse = true;

/** The tap that is being handled, if any, has done something that its second half must not do again. */
export function ignoreSecondTap() {
  acted = latest;
}

/**
 * The system counts a mouse's clicks. Not every browser counts a finger's.
 * @param {MouseEvent} click
 * @param {MouseEvent} first
 */
function isSecondHalf(click, first) {
  return (
    click.detail > (isMouse ? 1 : 0) &&
    click.timeStamp - first.timeStamp < DOUBLE_MS &&
    Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < NEAR_PX
  );
}

document.addEventListener("pointerdown", (press) => (isMouse = press.pointerType === "mouse"), true);
document.addEventListener(
  "click",
  (click) => {
    if (acted && isSecondHalf(click, acted)) {
      click.stopPropagation();
      click.preventDefault();
    } else {
      // One from the keyboard has no count.
      latest = click.detail ? click : null;
      acted = null;
    }
  },
  true,
);

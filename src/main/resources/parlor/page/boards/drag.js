// Dragging from one of a board's buttons, with a mouse or a finger.

/** @typedef {PointerEvent & {currentTarget: HTMLElement}} Pointer */

/**
 * The attributes for an element that holds the buttons. Those that can be lifted need `touch-action: none`.
 * @param {object} board
 * @param {(button: Element) => boolean} board.canLift
 * @param {(button: Element, pointer: Pointer) => void} board.onMove
 * @param {(target: Element | null) => void} board.onDrop with what lies under the pointer; null if the drag was broken off
 */
export function dragHandlers({ canLift, onMove, onDrop }) {
  /** @type {Element | null} */
  let pressed = null;
  let isDragging = false;
  /** @param {Pointer} pointer */
  const under = (pointer) => document.elementFromPoint(pointer.clientX, pointer.clientY);
  /** @param {Pointer} pointer */
  const end = (pointer) => {
    if (pointer.isPrimary) {
      if (isDragging) {
        onDrop(pointer.type === "pointerup" ? under(pointer) : null);
      }
      [pressed, isDragging] = [null, false];
    }
  };
  return {
    /** @param {Pointer} pointer */
    onPointerDown(pointer) {
      if (pointer.isPrimary) {
        const button = pointer.button === 0 && under(pointer)?.closest("button");
        [pressed, isDragging] = [button && canLift(button) ? button : null, false];
      }
    },
    /** @param {Pointer} pointer */
    onPointerMove(pointer) {
      // Until the pointer leaves its button, this may yet be a click.
      if (
        pressed &&
        pointer.isPrimary &&
        pointer.buttons &&
        (isDragging || !pressed.contains(under(pointer)))
      ) {
        isDragging = true;
        pointer.currentTarget.setPointerCapture(pointer.pointerId);
        onMove(pressed, pointer);
      }
    },
    onPointerUp: end,
    onPointerCancel: end,
  };
}

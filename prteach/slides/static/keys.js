// A clicker sends Page Down or an arrow key, which a focused control would take. Here they always turn the slide.
const DIRECTIONS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

(() => {
  const TURNING = ["PageDown", "PageUp", "Home", "End", " ", ...Object.keys(DIRECTIONS)];

  /** In the text box, left and right move the cursor until it is at an end. A key that is held stops there. */
  function leavesBox({ key, target: box, repeat, shiftKey }) {
    const isAt = (place) => box.selectionStart === place && box.selectionEnd === place;
    if (["PageDown", "PageUp", "Escape"].includes(key)) return true;
    if (shiftKey || repeat) return false;
    if (key === "ArrowLeft") return isAt(0);
    return key === "ArrowRight" ? isAt(box.value.length) : key in DIRECTIONS;
  }

  function onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || ["Tab", "Shift"].includes(key)) return;
    if (target.matches("textarea") && !leavesBox(event)) return;
    if (!moveControlByKey(event) && target.closest(".live-control")) {
      if (TURNING.includes(key)) event.preventDefault();
      target.blur(); // reveal.js takes the key if no control has the focus
    }
  }

  addEventListener("keydown", onKey, { capture: true });
  addEventListener("click", ({ target }) => {
    if (target.dataset.go) Reveal[target.dataset.go]();
    target.closest("a, button")?.blur();
  });
})();

/** Shift with an arrow moves the control that has the focus, or else the first in view. Return whether it was such a key. */
function moveControlByKey(event) {
  if (!event.shiftKey || !(event.key in DIRECTIONS)) return false;
  event.preventDefault();
  event.stopPropagation(); // reveal.js would turn the slide
  const inputs = [...Reveal.getCurrentSlide().querySelectorAll("[data-stops] :is([type=range], :checked)")];
  const shown = inputs.filter((input) => input.offsetParent && getComputedStyle(input).visibility === "visible");
  const input = shown.includes(document.activeElement) ? document.activeElement : shown[0];
  const moved = input && setControl(input.closest(".live-control"), +input.value + DIRECTIONS[event.key]);
  moved?.focus();
  moved?.dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

/** Give a control a position or a text. Return its input, or nothing if there is no such position. */
function setControl(control, value) {
  const radios = control.querySelectorAll("[type=radio]");
  if (!radios.length) return Object.assign(control.querySelector("input, textarea"), { value });
  return radios[value] && Object.assign(radios[value], { checked: true });
}

// Turns clicks and taps into the names of targets and buttons.

const DOUBLE_TAP = 400; // milliseconds; not every browser counts taps as it counts clicks

/** `press(name, isRepeat)` is told whether this was the second half of a double click. */
export function hearPointer(stage, press) {
  let last = {};
  stage.addEventListener("click", (event) => {
    const { target, button, presses } = event.target.closest("[data-target], [data-button], .pressable")?.dataset ?? {};
    const name = target ?? button ?? presses;
    if (name === undefined) return;
    const tappedTwice = event.pointerType === "touch" && name === last.name && event.timeStamp - last.time < DOUBLE_TAP;
    last = { name, time: event.timeStamp };
    press(name, event.detail > 1 || tappedTwice);
  });
}

// Keeps the controls alike on the projector and in the speaker's view, whose two previews are copies of the deck.
(() => {
  const controls = [...document.querySelectorAll(".live-control")];
  const isPreview = new URLSearchParams(location.search).has("receiver");
  const JOINED = JSON.stringify({ namespace: "prlib preview" });
  const lastMoves = new Map(); // by control, for a preview that opens later
  let speaker;
  let isFollowing = false;

  function others() {
    if (isPreview) return [parent.opener, parent.frames[0], parent.frames[1]];
    return speaker && !speaker.closed ? [speaker.frames[0], speaker.frames[1]] : [];
  }

  function welcome(preview) {
    speaker = preview.parent;
    speaker.addEventListener("keydown", moveControlByKey, { capture: true }); // reveal.js forwards a key without its Shift
    for (const move of lastMoves.values()) preview.postMessage(move, "*");
  }

  addEventListener("input", ({ target }) => {
    const control = controls.indexOf(target.closest(".live-control"));
    if (control < 0) return;
    // The speaker's view reads every message as JSON.
    const move = JSON.stringify({ namespace: "prlib", control, value: target.value });
    lastMoves.set(control, move);
    if (isFollowing) return;
    for (const other of others()) if (other !== window) other?.postMessage(move, "*");
  });

  addEventListener("message", ({ source, data }) => {
    if (data === JOINED && source?.parent.opener === window) welcome(source);
    if (typeof data !== "string" || !data.startsWith('{"namespace":"prlib",') || !others().includes(source)) return;
    const { control, value } = JSON.parse(data);
    isFollowing = true;
    setControl(controls[control], value)?.dispatchEvent(new Event("input", { bubbles: true }));
    isFollowing = false;
  });

  if (isPreview) addEventListener("load", () => parent.opener?.postMessage(JOINED, "*"));
})();

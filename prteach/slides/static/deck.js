// Starts reveal.js on a canvas of the window's shape. A slide is typeset and fitted when it is shown.
(() => {
  const [WIDTH, HEIGHT] = [1920, 1080];
  const KEY_X = 88;
  let fitted = new WeakSet();

  function canvas() {
    const scale = Math.min(innerWidth / WIDTH, innerHeight / HEIGHT);
    return scale ? { width: innerWidth / scale, height: innerHeight / scale } : { width: WIDTH, height: HEIGHT };
  }

  function fitCurrent({ again = false } = {}) {
    const slide = Reveal.getCurrentSlide();
    if (!slide || (fitted.has(slide) && !again)) return;
    fitted.add(slide);
    fit(slide);
  }

  async function unpack(script) {
    const packed = atob(script.text);
    const bytes = new Uint8Array(packed.length);
    for (let k = 0; k < packed.length; k++) bytes[k] = packed.charCodeAt(k);
    script.text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  }

  /** As a plug-in that comes before the notes, it typesets a slide's notes before they are sent. */
  async function init() {
    await unpack(document.getElementById("mathjax-code"));
    setTimeout(startMathJax, 1500); // while the first slide is up
    // A speaker's preview opens at its slide's first step. If it reported that, the projector would go back there.
    if (Reveal.getConfig().postMessageEvents) {
      Reveal.configure({ postMessageEvents: false });
      Reveal.on("ready", () => Reveal.configure({ postMessageEvents: true }));
    }
    Reveal.on("ready", fitCurrent);
    Reveal.on("slidechanged", fitCurrent);
    addEventListener("resize", () => {
      Reveal.configure(canvas());
      fitted = new WeakSet();
      fitCurrent();
    });
    for (const image of document.images) image.loading = "eager"; // or it would appear after its slide
    // A value gets the room of the longest, so that a slider stays where it is while it is dragged.
    for (const control of document.querySelectorAll("[data-stops]")) {
      control.style.setProperty("--longest", Math.max(...JSON.parse(control.dataset.stops).map((stop) => stop.length)));
    }
    // The spam filter's table grows with the message.
    const observer = new MutationObserver(() => fitCurrent({ again: true }));
    for (const box of document.querySelectorAll(".live:has(textarea)")) {
      observer.observe(box.querySelector(".figure-picture, .live-words"), { childList: true });
    }
    Reveal.addKeyBinding({ keyCode: KEY_X, key: "X", description: "Skip an optional section" }, () => {
      const skip = Reveal.getCurrentSlide().querySelector(".skip");
      if (skip) Reveal.slide(+skip.hash.slice(2));
    });
  }

  Reveal.initialize({
    ...canvas(),
    margin: 0,
    minScale: 0.01,
    maxScale: 100,
    center: false,
    display: "flex",
    controls: false,
    hash: true,
    navigationMode: "linear",
    overview: false, // many clickers have a button that sends Escape
    scrollActivationWidth: null,
    transition: "none",
    backgroundTransition: "none",
    viewDistance: 1,
    plugins: [{ id: "fit", init }, RevealNotes],
  });
})();

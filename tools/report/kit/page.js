"use strict";

// Whole numbers are compared as BigInt, since the counts pass 2^53. Empty cells come last.
function compare(a, b) {
  if (/^\d+$/.test(a) && /^\d+$/.test(b)) return Math.sign(Number(BigInt(a) - BigInt(b)));
  return isNaN(a) || isNaN(b) ? a.localeCompare(b, "en", { numeric: true }) : a - b;
}

for (const head of document.querySelectorAll("th")) {
  const sort = () => {
    const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const body = head.closest("table").tBodies[0];
    const text = (row) => row.cells[head.cellIndex].textContent.trim();
    for (const other of head.parentNode.cells) other.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    body.append(...[...body.rows].sort((a, b) => !text(a) - !text(b) || sign * compare(text(a), text(b))));
  };
  head.tabIndex = 0;
  head.addEventListener("click", sort);
  head.addEventListener("keydown", (event) => event.key === "Enter" && sort());
}

// data-steps is a state, and then each move with the state that it leads to.
for (const figure of document.querySelectorAll("figure[data-steps]")) {
  const words = figure.dataset.steps.split(" ");
  const states = words.filter((_, i) => i % 2 === 0);
  const moves = words.filter((_, i) => i % 2 === 1);
  const stickers = [...figure.querySelectorAll("polygon")];
  const fills = new Map(stickers.map((sticker, i) => [states[0][i], sticker.getAttribute("fill")]));
  const make = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });
  const [caption, back, next] = [make("figcaption", ""), make("button", "Back"), make("button", "Next")];
  let step = 0;
  const go = (by) => {
    step += by;
    stickers.forEach((sticker, i) => {
      sticker.setAttribute("fill", fills.get(states[step][i]));
      sticker.nextElementSibling.textContent = states[step][i];
    });
    const done = Object.assign(make("span", moves.slice(0, step).join("")), { className: "done" });
    caption.replaceChildren(done, step < moves.length ? make("mark", moves[step]) : "", moves.slice(step + 1).join(""));
    back.disabled = step === 0;
    next.disabled = step === moves.length;
  };
  back.addEventListener("click", () => go(-1));
  next.addEventListener("click", () => go(1));
  if (moves.length > 0) figure.append(caption, back, next);
  go(0);
}

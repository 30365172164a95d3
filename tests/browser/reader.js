// What the tests of page.sh do to the page in their frame.
"use strict";

const all = (selector, within = frames[0].document) => [...within.querySelectorAll(selector)];
const say = (...words) => document.querySelector("pre").append(words.join(" ") + "\n");
const settle = () => new Promise((done) => setTimeout(done, 100));

// A headless browser may draw no frame, and then it sends no event of its own.
async function resize(width) {
  document.querySelector("iframe").width = width;
  document.body.offsetWidth;
  frames[0].dispatchEvent(new Event("resize"));
  await settle();
}

async function open(folds) {
  for (const fold of folds) fold.open = true;
  await settle();
}

// Gives the first state, the moves, the last state, how many pairs of a letter and a colour were
// seen, and whether Back leads to the first state again.
function clickThrough(run) {
  const figure = run.querySelector("figure");
  const [back, next] = all("button", figure);
  const stickers = all("polygon", figure);
  const shown = () => stickers.map((sticker) => sticker.nextElementSibling.textContent).join("");
  const pairs = new Set();
  const first = shown();
  let moves = "";
  while (!next.disabled) {
    moves += figure.querySelector("mark").textContent;
    next.click();
    stickers.forEach((sticker, i) => pairs.add(sticker.getAttribute("fill") + shown()[i]));
  }
  const last = shown();
  while (!back.disabled) back.click();
  return [first, moves, last, pairs.size, shown() === first];
}

// The left and right of what can be seen of an element's contents.
function visibleSpan(element, known) {
  if (element === null) return [0, frames[0].document.documentElement.clientWidth];
  if (!known.has(element)) {
    const [left, right] = visibleSpan(element.parentElement, known);
    const box = element.getBoundingClientRect();
    const confines = element.matches("td, th") || frames[0].getComputedStyle(element).overflowX !== "visible";
    known.set(element, confines ? [Math.max(left, box.left), Math.min(right, box.right)] : [left, right]);
  }
  return known.get(element);
}

// The first few texts with digits that stick out of the window, of their cell or of anything that
// clips them; or in which a short number is broken across lines.
function cutNumbers() {
  const page = frames[0].document;
  const texts = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
  const range = page.createRange();
  const known = new Map();
  const cut = [];
  let checked = 0;
  while (texts.nextNode() && cut.length < 5) {
    const text = texts.currentNode;
    if (!/\d/.test(text.data) || text.parentElement.closest("details:not([open])")) continue;
    range.selectNodeContents(text);
    const lines = [...range.getClientRects()];
    const [left, right] = visibleSpan(text.parentElement, known);
    const isBroken = lines.length > 1 && /^[\d,.]+\s*$/.test(text.data) && !text.parentElement.closest("code");
    if (isBroken || lines.some((line) => line.left < left - 1 || line.right > right + 1)) cut.push(text.data.trim());
    checked += lines.length;
  }
  return checked > 1000 || cut.length > 0 ? cut : ["too little was checked"];
}

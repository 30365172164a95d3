# The report's page in headless Chromium, at a phone's width.

test_the_page_sorts_steps_and_fits_a_phone() {
    command -v chromium >/dev/null || skip 'chromium is not installed'
    enumerate --repaint edge-flip --hardest 3
    enumerate --repaint shift --max-depth 3
    enumerate --repaint tip-cross --max-depth 3
    enumerate --puzzle quadrants
    pyramid-report --quiet
    cat >frame.html <<'END'
<iframe src="report/index.html" width="360" height="700"></iframe><pre></pre>
<script>
window.onload = () => {
  const page = frames[0].document, all = (selector, within = page) => [...within.querySelectorAll(selector)];
  const say = (...words) => document.querySelector("pre").append(words.join(" ") + "\n");
  all("details").forEach((fold) => (fold.open = true));
  say("overflow", page.documentElement.scrollWidth > 360);
  const head = all("th").find((cell) => cell.textContent === "reachable");
  for (const way of ["up", "down"]) {
    head.click();
    say(way, ...all("tbody tr", head.closest("table")).map((row) => row.cells[0].textContent));
  }
  for (const figure of all("figure")) {
    const [back, next] = all("button", figure), shown = () => all("text", figure).map((label) => label.textContent).join("");
    const first = shown();
    let steps = 0;
    for (; !next.disabled; steps++) next.click();
    const colours = new Set(all("polygon", figure).map((sticker, i) => sticker.getAttribute("fill") + shown()[i]));
    const last = shown();
    while (!back.disabled) back.click();
    say("net", steps, last, colours.size, shown() === first);
  }
};
</script>
END
    chromium --headless --no-sandbox --disable-gpu --disable-quic --no-first-run --disable-background-networking \
        --user-data-dir="$PWD/profile" --allow-file-access-from-files --dump-dom "file://$PWD/frame.html" 2>err |
        sed -n '/<pre>/,/<\/pre>/{s/.*<pre>//; p}' >seen
    grep -qx 'overflow false' seen
    grep -qx 'up quadrants edge-flip tip-cross shift' seen
    grep -qx 'down shift tip-cross edge-flip quadrants' seen
    same "$(grep -cx 'net 11 123456789 9 true' seen) $(grep -cE '^net (11|3) [a-d]{36} 4 true' seen)" '2 6'
    for state in $(awk 'length($3) == 36 { print $3 }' seen); do is_goal "$state"; done
}

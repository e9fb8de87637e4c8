// Taps through the book in frames as wide as a phone and a desktop, and reports to test_book.py.
const seen = { tables: [], errors: [] };

function open(width, hash, visit) {
  const frame = document.createElement("iframe");
  frame.style = `width: ${width}px; height: 700px; border: 0`;
  frame.src = "index.html" + hash;
  frame.onload = () => {
    frame.contentWindow.onerror = (message) => seen.errors.push(message);
    const all = (selector) => [...frame.contentDocument.querySelectorAll(selector)];
    visit(all, frame.contentWindow);
    document.querySelector("pre").textContent = JSON.stringify(seen);
  };
  document.body.append(frame);
}

const threeCopiesOn50Gold = (all) => all("tbody tr").find((row) => row.cells[0].textContent === "50").cells[3].textContent;

// The pixels between the texts of neighbouring cells.
function gaps(row) {
  const boxes = [...row.cells].map((cell) => {
    const text = row.ownerDocument.createRange();
    text.selectNodeContents(cell);
    return text.getBoundingClientRect();
  });
  return boxes.slice(1).map((box, place) => box.left - boxes[place].right);
}

function describe(all, view) {
  const sizes = all("button").map((button) => button.getBoundingClientRect());
  return {
    name: all("#pages [aria-pressed=true]")[0].textContent,
    width: view.innerWidth,
    rows: all("tbody tr").length,
    bottom: all("table")[0].getBoundingClientRect().bottom + view.scrollY,
    shades: new Set(all("td").map((cell) => view.getComputedStyle(cell).backgroundColor)).size,
    marks: all("#plot polyline, #plot rect").length,
    overflows: all("html, nav, #table, .control > div").some((box) => box.scrollWidth > box.clientWidth),
    broken: /NaN|undefined|Infinity/.test(all("main")[0].innerHTML),
    lowest_button: Math.min(...sizes.map((size) => size.height)),
    narrowest_button: Math.min(...sizes.map((size) => size.width)),
    notes: all("#notes")[0].textContent,
    controls: all("#controls")[0].textContent,
    closest: Math.min(...all(".ruled tbody tr").flatMap(gaps)),
    csv: all("#notes a")[0].getAttribute("href"),
  };
}

for (const width of [360, 1280]) {
  open(width, "", (all, view) => {
    for (const game of all("#chapters button").keys()) {
      all("#chapters button")[game].click();
      for (const table of all("#pages button").keys()) {
        all("#pages button")[table].click();
        seen.tables.push(describe(all, view));
      }
    }
    seen.tables.sort((a, b) => a.width - b.width);
  });
}

open(360, "", (all, view) => {
  seen.at_first = threeCopiesOn50Gold(all);
  for (const [name, value] of Object.entries({ level: 9, cost: 3, taken: 2 })) {
    all(`[aria-label=${name}] [value="${value}"]`)[0].click();
  }
  seen.after_taps = threeCopiesOn50Gold(all);
  seen.address = view.location.hash;
  seen.sets = all("option").map((option) => option.textContent);
  const [list] = all("select");
  list.selectedIndex = 1;
  list.dispatchEvent(new Event("change"));
  seen.other_set = threeCopiesOn50Gold(all);
  seen.images = all("img").length;
});

open(360, "#tft.level=9&tft.cost=3&tft.taken=2", (all) => (seen.bookmarked = threeCopiesOn50Gold(all)));

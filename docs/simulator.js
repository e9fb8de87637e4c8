// A Teamfight Tactics roll-down simulator that answers the conformance suite (see suite.md).
//
//   node simulator.js cases.jsonl > answers.jsonl

"use strict";
const fs = require("node:fs");

const OTHER = -1; // A unit is the index of the target that it is a copy of, or OTHER.

// Marsaglia's xorshift128, seeded so that every run gives the same counts.
let [x, y, z, w] = [123456789, 362436069, 521288629, 88675123];
function random() {
  const t = x ^ (x << 11);
  x = y;
  y = z;
  z = w;
  w ^= (w >>> 19) ^ t ^ (t >>> 8);
  return (w >>> 0) / 2 ** 32;
}

// One bag of units for each cost.
function fillBags(q) {
  return q.copies.map((copies, tier) => {
    const bag = [];
    let others = copies * q.champions[tier] - q.others_taken[tier];
    q.targets.forEach((target, unit) => {
      if (target.cost !== tier + 1) return;
      others -= copies;
      bag.push(...Array(copies - target.owned - target.taken).fill(unit));
    });
    return bag.concat(Array(others).fill(OTHER));
  });
}

function pickCost(percentages) {
  let spin = random() * 100;
  return 1 + percentages.findIndex((percent) => (spin -= percent) < 0);
}

function takeFrom(bag) {
  const place = Math.floor(random() * bag.length);
  const unit = bag[place];
  bag[place] = bag[bag.length - 1];
  bag.pop();
  return unit;
}

// Plays one roll-down and returns the copies bought of each target. The bags end as they began.
function rollDown(q, bags) {
  const odds = q.odds[q.level];
  const bought = q.targets.map(() => 0);
  const bench = [];
  let gold = q.gold ?? Infinity;

  function seeShop() {
    const onDisplay = [];
    for (let slot = 0; slot < q.shop_size; slot++) {
      const cost = pickCost(odds);
      if (bags[cost - 1].length === 0) continue;
      const unit = takeFrom(bags[cost - 1]);
      const price = cost;
      if (unit !== OTHER && bought[unit] < q.targets[unit].need && gold >= price) {
        gold -= price;
        bought[unit] += 1;
        bench.push({ cost, unit });
      } else if (q.shop_model === "dealt") {
        onDisplay.push({ cost, unit });
      } else {
        bags[cost - 1].push(unit);
      }
    }
    for (const { cost, unit } of onDisplay) bags[cost - 1].push(unit);
  }

  for (let shop = 0; shop < (q.shops ?? q.free_shops); shop++) seeShop();
  const incomplete = () => q.targets.some((target, unit) => bought[unit] < target.need);
  while (q.gold !== null && gold >= q.reroll_cost && incomplete()) {
    gold -= q.reroll_cost;
    seeShop();
  }
  for (const { cost, unit } of bench) bags[cost - 1].push(unit);
  return bought;
}

for (const line of fs.readFileSync(process.argv[2] ?? 0, "utf8").split("\n")) {
  if (!line.trim()) continue;
  const { id, runs, question } = JSON.parse(line);
  const bags = fillBags(question);
  const counts = {};
  for (let run = 0; run < runs; run++) {
    const outcome = rollDown(question, bags).join(",");
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  }
  console.log(JSON.stringify({ id, counts }));
}

// Seeded random typing, clicks and saves from an editor. After each, the file, the form and the model must agree with a plain list of cubes.
import assert from "node:assert/strict";
import { eventually } from "./studio.js";
import { suite } from "./suite.js";

const test = suite();

const textOf = (cubes) =>
  `steps:\n${cubes.map(({ name, size }) => `  - tool: modeling_create_primitive\n    params:\n      primitive_type: CUBE\n      name: ${name}\n      size: ${size}\n`).join("")}`;
const first = () => ["A", "B", "C", "D"].map((name) => ({ name, size: "1" }));

class Person {
  cubes = first();
  chosen = null;
  // typing is the text in a field that has not been left: {cube, key, text, was}.
  typing = null;
  fresh = 1;

  constructor(studio, seed) {
    this.s = studio;
    this.seed = seed;
  }

  below(limit) {
    this.seed = (this.seed * 48271) % 2147483647;
    return Math.floor(this.seed / 1000) % limit;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  newValue(key) {
    return key === "name" ? `N${++this.fresh}` : `${++this.fresh}.5`;
  }

  // leaveField follows what Enter, Tab or a press elsewhere does to the text that was typed.
  async leaveField() {
    const { cube, key, text, was } = this.typing ?? {};
    this.typing = null;
    if (!cube) return;
    if (cube[key] !== was) {
      await this.s.shows("#held", new RegExp(`${text}.*${cube[key]}`));
      const keepsOwn = this.below(2) === 0;
      await this.s.page.getByText(keepsOwn ? "Apply it now" : "Drop it").click();
      if (!keepsOwn) return;
    }
    cube[key] = text;
  }

  async choose() {
    this.chosen = this.pick(this.cubes);
    await this.s.node(`steps/${this.cubes.indexOf(this.chosen)}`).click({ delay: this.pick([0, 100]) });
    await this.leaveField();
  }

  async type() {
    if (!this.chosen || this.typing) return this.finishTyping();
    const key = this.pick(["name", "size"]);
    this.typing = { cube: this.chosen, key, text: this.newValue(key), was: this.chosen[key] };
    await this.s.typeOver(this.s.field(key), this.typing.text);
  }

  async finishTyping() {
    if (!this.typing) return;
    const key = this.pick(["Enter", "Tab", "Escape"]);
    if (key === "Escape") this.typing = null;
    await this.s.press(key);
    await this.leaveField();
  }

  async moveOrDelete() {
    if (this.typing) return this.choose();
    await this.choose();
    const [position, key] = [this.cubes.indexOf(this.chosen), this.pick(["Alt+ArrowDown", "Delete"])];
    if (key === "Delete" && this.cubes.length < 3) return;
    await this.s.press(key);
    this.cubes.splice(position, 1);
    if (key === "Delete") this.chosen = this.cubes[position] ?? this.cubes.at(-1);
    else this.cubes.splice(position + 1, 0, this.chosen);
  }

  async saveInEditor() {
    const cube = this.pick([this.chosen ?? this.cubes[0], this.pick(this.cubes)]);
    const key = this.pick(["name", "size", "name", "size", "add", "move"]);
    if (key === "add" && this.cubes.length < 8) this.cubes.splice(this.below(this.cubes.length), 0, { name: this.newValue("name"), size: "1" });
    else if (key === "add" || key === "move") this.cubes = [cube, ...this.cubes.filter((other) => other !== cube)];
    else cube[key] = this.newValue(key);
    this.s.write(textOf(this.cubes));
  }

  async check() {
    const { s, cubes, chosen, typing } = this;
    await s.becomes(textOf(cubes));
    await eventually(async () => {
      const objects = await s.page.evaluate(async () => (await import("./state.js")).state.model?.objects.map((o) => [o.name, 2 * o.bounds[1][0]]));
      assert.deepEqual(
        objects,
        cubes.map(({ name, size }) => [name, Number(size)]),
      );
      assert.equal(await s.page.locator(".held").count(), 0);
    });
    if (!chosen) return;
    await s.page.locator(`#details[data-node="steps/${cubes.indexOf(chosen)}"]`).waitFor();
    for (const key of ["name", "size"]) await s.hasValue(s.field(key), typing?.key === key ? typing.text : chosen[key]);
  }
}

for (const seed of [1, 2, 3]) {
  test(`random use, seed ${seed}`, "wf.yaml", { files: { "wf.yaml": textOf(first()) }, viewport: { width: 1700, height: 900 } }, async (studio) => {
    const [person, done] = [new Person(studio, seed * 7919), []];
    while (done.length < 60) {
      done.push(person.pick(["choose", "type", "type", "type", "finishTyping", "moveOrDelete", "saveInEditor", "saveInEditor"]));
      await person[done.at(-1)]();
      await person.check().catch((error) => assert.fail(`after ${done.join(", ")}: ${error.message}`));
    }
  });
}

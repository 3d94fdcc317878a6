package js

// freezeBuiltIns leaves a script nowhere to keep anything for the next: it freezes
// every object that can be reached from the global object or from the language's
// own syntax. Its value is Object.freeze.
//
// A frozen prototype would also forbid error.name = "x" and counts["constructor"] = 1,
// because JavaScript refuses to assign over an inherited property that is read-only.
// So each such property first becomes an accessor, whose setter defines it on the
// receiver instead. RegExp is left out, since goja's fast paths need its own methods.
const freezeBuiltIns = `
(() => {
	const {defineProperty, freeze, getOwnPropertyDescriptor, getPrototypeOf} = Object;
	const prototypes = new Set(Object.getOwnPropertyNames(globalThis).map(name => globalThis[name]?.prototype));
	prototypes.delete(RegExp.prototype);

	const reached = new Set([
		globalThis, [].values(), ""[Symbol.iterator](), new Map().values(), new Set().values(),
		"".matchAll(/a/g), function* () {}, async function () {},
	]);
	const reach = v => { if (typeof v === "function" || typeof v === "object" && v !== null) reached.add(v); };

	for (const object of reached) {
		reach(getPrototypeOf(object));
		for (const key of Reflect.ownKeys(object)) {
			if (typeof object === "function" && (key === "name" || key === "length")) continue;
			const {value, writable, configurable, get, set} = getOwnPropertyDescriptor(object, key);
			reach(value);
			if (writable === undefined) {
				reach(get);
				reach(set);
			} else if (writable && configurable && typeof key === "string" && prototypes.has(object)) {
				const accessor = {
					get() { return value; },
					set(own) {
						if (this === object) throw new TypeError("Cannot assign to read only property '" + key + "'");
						defineProperty(this, key, {value: own, writable: true, enumerable: true, configurable: true});
					},
				};
				freeze(accessor.get);
				freeze(accessor.set);
				defineProperty(object, key, accessor);
			}
		}
		freeze(object);
	}
	return freeze;
})()
`

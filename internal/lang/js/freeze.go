package js

// freezeBuiltIns leaves a script nowhere to keep anything for the next: it freezes
// every object that can be reached from the global object or from the language's
// own syntax. Its value is Object.freeze.
//
// A frozen prototype would also forbid error.name = "x" and counts["constructor"] = 1,
// because JavaScript refuses to assign over an inherited property that is read-only.
// So such a property first becomes an accessor, whose setter defines it on the receiver
// instead. That makes a method's call almost twice as slow, so some stay as they are:
// those of strings and numbers, which cannot have properties, push and pop, which
// tight loops call, and those of RegExp that goja's fast paths look for.
const freezeBuiltIns = `
(() => {
	const {defineProperty, freeze, getOwnPropertyDescriptor, getPrototypeOf} = Object;
	const mayBeOverridden = (object, key) => {
		if (object === String.prototype || object === Number.prototype || object === Math || object === globalThis) return false;
		if (object === RegExp.prototype) return key === "toString";
		if (object === Array.prototype) return key !== "push" && key !== "pop";
		return typeof object !== "function" || object === Function.prototype;
	};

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
			} else if (writable && configurable && mayBeOverridden(object, key)) {
				const accessor = {
					get() { return value; },
					set(own) {
						if (this === object) throw new TypeError("Cannot assign to read only property '" + String(key) + "'");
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

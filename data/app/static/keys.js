// Which of the game's keys an event is.

const BY_CODE = {
  NumpadEnter: "Enter",
  Enter: "Enter",
  NumpadAdd: "+",
  NumpadSubtract: "-",
  NumpadMultiply: "*",
  NumpadDivide: "/",
  NumpadDecimal: ".",
  Backspace: ".",
  Delete: ".",
};
const WITH_CONTROL = { KeyZ: "-", KeyY: "/" };
const BY_PLACE = { Minus: "-", Slash: "/", Period: "." };

/** By the key's place wherever possible, since a Japanese input method hides what it types. */
export function gameKey({ code, key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (altKey) return undefined;
  if (ctrlKey || metaKey) return WITH_CONTROL[code];
  if (/^[-+*/.]$/.test(key)) return BY_CODE[code] ?? key;
  const digit = code.match(shiftKey ? /^Numpad(\d)$/ : /^(?:Numpad|Digit)(\d)$/)?.[1];
  return digit ?? BY_CODE[code] ?? (key === "Process" ? BY_PLACE[code] : undefined);
}

// What player.c, player.js and Player.cs play. A script has a command on each line:
//
//   load BRAIN SEED     binds all of it to code that prints its calls and draws its results from the agent's stream
//   set NAME VALUE      also `send`
//   get NAME            prints the value
//   tick VALUE          at those seconds, and prints the status and the states; also `halt`
//   save                prints the bytes, in hex
//   restore HEX         prints how it went
//   record SECS BYTES   both are whole numbers, in decimal
//   recording           prints the bytes, in hex
//   # WORD              prints this line
//
// A value is the digit of its mazekit_type, and then in hex its text or its double, so that nothing is lost in parsing.

export const toHex = (bytes) => Buffer.from(bytes).toString("hex");

export function writeValue(value) {
  if (value === undefined) return "0";
  if (typeof value === "string") return `3${toHex(value)}`;
  return `${typeof value === "boolean" ? 1 : 2}${toHex(Float64Array.of(value).buffer)}`;
}

export function readValue(word) {
  const bytes = Buffer.from(word.slice(1), "hex");
  if (word[0] === "0") return undefined;
  if (word[0] === "3") return bytes.toString();
  return word[0] === "1" ? bytes.readDoubleLE() !== 0 : bytes.readDoubleLE();
}

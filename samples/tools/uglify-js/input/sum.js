/** Adds two numbers. */
function sum(first, second) {
  return first + second;
}
console.log(sum(1, 2));

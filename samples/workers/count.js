import { parentPort, workerData } from 'node:worker_threads';

/** @param {number} n */
function isPrime(n) {
  for (let divisor = 2; divisor * divisor <= n; divisor++) {
    if (n % divisor === 0) return false;
  }
  return n > 1;
}

let count = 0;
for (let n = workerData.from; n < workerData.to; n++) {
  if (isPrime(n)) count++;
}
parentPort?.postMessage(count);

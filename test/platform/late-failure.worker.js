/** @param {boolean} failsLater */
export default function run(failsLater) {
  if (failsLater) setTimeout(() => Promise.reject(new Error('Too late.')), 50);
  return 'done';
}

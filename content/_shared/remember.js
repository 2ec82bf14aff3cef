/**
 * A function that repeats its last result for as long as it is given the same arguments.
 * @template {unknown[]} Given
 * @template Result
 * @param {(...given: Given) => Result} compute
 * @returns {(...given: Given) => Result}
 */
export function remember(compute) {
  /** @type {{given: Given, result: Result} | undefined} */
  let last;
  return (...given) => {
    if (!last?.given.every((value, i) => value === given[i])) last = { given, result: compute(...given) };
    return last.result;
  };
}

/** The item at an index that must exist. A missing item is a bug, so this throws. */
export function at<Item>(list: ArrayLike<Item>, index: number): Item {
  const item = list[index];
  if (item === undefined) {
    throw new RangeError(`There is no item at index ${index} in a list of ${list.length}.`);
  }
  return item;
}

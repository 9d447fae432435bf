// Version 1.6 ships types, but crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  /** Takes an exclusive lock on an open file. False when another holds it. */
  export function tryLock(fd: number): boolean;
}

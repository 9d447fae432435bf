/** A fault that whoever runs the command can mend. It is shown as one line, with no stack. */
export class StartError extends Error {}

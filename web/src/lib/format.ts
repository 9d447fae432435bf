const list = new Intl.ListFormat('en-GB');
const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function listOf(items: (string | number)[]): string {
  return list.format(items.map(String));
}

export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function percent(share: number): string {
  return `${Number((share * 100).toFixed(1))}%`;
}

export function moment(time: string): string {
  return dateAndTime.format(new Date(time));
}

/** "0:42", "5 h 10 min" or "2 days". */
export function duration(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours > 48) return `${Math.floor(hours / 24)} days`;
  if (hours > 0) return `${hours} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, '0')}`;
}

export function fileTitle(file: File): string {
  return Array.from(file.name.replace(/\.\w+$/, ''))
    .slice(0, 40)
    .join('');
}

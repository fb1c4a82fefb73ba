import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const SAMPLE_EVERY_MS = 100;

async function ps(...args: string[]) {
  const { stdout } = await promisify(execFile)('ps', args);
  return stdout.trim().split('\n');
}

/** The ids of the processes that pass a test. */
export async function processes(test: (process: { pid: number; parent: number; command: string }) => boolean) {
  const all = (await ps('-A', '-ww', '-o', 'pid=,ppid=,args=')).map((line) => {
    const [pid, parent] = line.trim().split(/\s+/, 2).map(Number);
    return { pid, parent, command: line };
  });
  const found = all.filter(test).map(({ pid }) => pid);
  if (found.length === 0) throw new Error('Found no process to measure.');
  return found;
}

/** The summed resident size of these processes, in MiB. */
export async function residentMemory(pids: number[]) {
  return (await ps('-o', 'rss=', '-p', pids.join())).reduce((sum, kib) => sum + +kib, 0) / 1024;
}

/** How far that rose above `idle`, which unless given is its level before the work. */
export async function peakMemory(pids: number[], work: () => Promise<unknown>, idle?: number) {
  const resident = () => residentMemory(pids);
  idle ??= await resident();
  const samples: Promise<number>[] = [];
  const sampler = setInterval(() => samples.push(resident()), SAMPLE_EVERY_MS);
  await work().finally(() => clearInterval(sampler));
  return Math.max(idle, await resident(), ...(await Promise.all(samples))) - idle;
}

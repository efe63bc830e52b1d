import { counted } from '../contract/counts';
import type { EngineSummary } from '../contract/messages';

export function formatDuration(microseconds: number): string {
  return microseconds < 1e6
    ? `${(microseconds / 1e3).toFixed(1)} ms`
    : `${(microseconds / 1e6).toFixed(2)} s`;
}

export function formatStops(stops: number): string {
  return `${stops < 0 ? '−' : '+'}${counted(Number(Math.abs(stops).toFixed(2)), 'stop')}`;
}

export function formatSigned(value: number, digits: number): string {
  return `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(digits)}`;
}

export function describeBackend({ backend, detail, threads = 1 }: EngineSummary): string {
  return backend === 'webgpu' ? `WebGPU (${detail})` : `CPU (${detail}), ${counted(threads, 'thread')}`;
}

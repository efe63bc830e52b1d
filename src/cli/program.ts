/** The command's shape. Each subcommand's code loads when it runs. */

import { availableParallelism } from 'node:os';
import { Command, Option } from 'commander';
import { MOST_THREADS } from '../backends/threads';
import { DEFAULT_SETTINGS } from '../contract/settings';
import { METRIC_IDS } from '../metrics/list';
import type { BenchOptions } from './bench/bench';
import * as parsers from './options';
import type { RestoreOptions } from './restore';
import type { ScoreOptions } from './score';
import type { ServeOptions } from './serve';
import type { SubmitOptions } from './submit';

const MODEL = 'a built-in model, a checkpoint, an ONNX file, or a folder with a model.json';
const EXIT_CODES = `
Exit codes: 0 done; 1 failed; 2 wrong options; 3 done, but some input was left out.`;

// biome-ignore format: a line an option
function withRuntime(command: Command): Command {
  return command
    .addOption(new Option('--runtime <kind>', 'auto takes the native build where it is installed').choices(['auto', 'native', 'cuda', 'wasm']).default('auto'))
    .option('--threads <n>', 'for the networks; a long run takes a process for each', parsers.wholeNumber(1, 256), Math.min(availableParallelism(), MOST_THREADS));
}

// biome-ignore format: a line an option
function withRun(command: Command): Command {
  const { recipe, events } = DEFAULT_SETTINGS;
  return withRuntime(command)
    .option('--no-events', 'give the models no events')
    .addOption(new Option('--set <name=value>', `one of ${parsers.SETTING_NAMES.join(', ')}`).argParser(parsers.setting).default({ recipe, events }, 'the model’s own'))
    .addOption(new Option('--choose <id=value>', 'answer a question about the files, or correct an inference').argParser(parsers.assignment).default({}, 'none'))
    .addOption(new Option('--form <name=value>', 'rule, window, match or output, for an ONNX file without a model.json').argParser(parsers.assignment).default({}, 'from the graph'))
    .option('--shard <k/n>', 'do the kth of n shares; a last run without it merges them', parsers.shard)
    .addHelpText('after', EXIT_CODES);
}

// biome-ignore format: a line an option
export function program(): Command {
  const evlux = new Command('evlux')
    .description('Event-guided brightness restoration. Without a command, it serves the app to this computer only.')
    .version(VERSION)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error/, 'evlux')) })
    .enablePositionalOptions()
    .helpCommand(true)
    .option('--port <n>', 'the port; 0 for any free one', parsers.wholeNumber(0, 65_535), 4173)
    .option('--open', 'open it in the browser')
    .action(async (options: ServeOptions) => (await import('./serve')).serve(options));

  withRun(evlux.command('restore')
    .description('restore recordings into PNG files')
    .argument('<input...>', 'files and folders, as you would drop them')
    .requiredOption('--out <dir>', 'where the pictures go; a run that was stopped resumes')
    .option('--model <id|path>', MODEL, DEFAULT_SETTINGS.model)
    .option('--brightness <B|reference>', `the output’s mean (default: the reference’s, or else ${DEFAULT_SETTINGS.brightness})`, parsers.brightness))
    .action(async (inputs: string[], options: RestoreOptions) => (await import('./restore')).restore(inputs, options));

  withRun(evlux.command('score')
    .description('score models and folders of results against the references')
    .argument('<input...>', 'files and folders, as you would drop them')
    .option('--model <id|path>', `${MODEL}; repeatable`, parsers.repeated)
    .option('--results <dir|zip>', 'pictures named like the frames; repeatable', parsers.repeated)
    .option('--json', 'print JSON in place of a table')
    .option('--out <dir>', 'keep the scores and tables there; a run that was stopped resumes')
    .option('--every <n>', 'score one frame in n', parsers.wholeNumber(1), 1)
    .option('--ablate', 'also score the model without its events, and with spoiled ones')
    .option('--degrade <name=value>', 'score against the frames themselves, after the app’s Degrade; repeatable', parsers.degradation)
    .option('--metric <id>', `add one of ${METRIC_IDS.join(', ')} to the tables; repeatable`, parsers.repeated)
    .option('--weights <dir>', 'holds the weights of LPIPS (default: evlux in the user’s cache folder)')
    .option('--fetch', 'download those weights from their makers, if they are missing'))
    .action(async (inputs: string[], options: ScoreOptions) => (await import('./score')).score(inputs, options));

  withRun(evlux.command('submit')
    .description('write the zip that the SEE Challenge takes on CodaBench')
    .argument('<input...>', 'SEE-600K’s folder, or some of its groups')
    .requiredOption('--out <file.zip>', 'the zip; a run that was stopped resumes')
    .option('--model <id|path>', MODEL, DEFAULT_SETTINGS.model)
    .option('--frames <list>', 'the authors’ SEE_gt_mini.txt, for the validation phase'))
    .action(async (inputs: string[], options: SubmitOptions) => (await import('./submit')).submit(inputs, options));

  withRuntime(evlux.command('bench')
    .description('time the default model; on WebGPU, also check every model against the CPU')
    .addOption(new Option('--backend <kind>', 'webgpu needs the package webgpu, and no browser or display').choices(['cpu', 'webgpu']).default('cpu'))
    .option('--json', 'print JSON in place of a table'))
    .action(async (options: BenchOptions) => (await import('./bench/bench')).bench(options));

  return evlux;
}

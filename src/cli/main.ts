import '../contract/schema-messages';
import { CommanderError } from 'commander';
import { messageOf } from '../contract/task';
import { EXIT, explain, UsageError } from './exit';
import { program } from './program';
import { say } from './terminal';

// A reader such as `head` may leave early.
process.stdout.on('error', (error) => ('code' in error && error.code === 'EPIPE') || say(messageOf(error)));

try {
  await program().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.usage;
  else {
    say(`evlux: ${explain(error)}`);
    process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failed;
  }
}

import '../contract/schema-messages';
import { CommanderError } from 'commander';
import { messageOf } from '../contract/task';
import { EXIT, explain, UsageError } from './exit';
import { program } from './program';
import { say } from './terminal';

// A reader such as `head` may leave early.
process.stdout.on('error', (error) => ('code' in error && error.code === 'EPIPE') || say(messageOf(error)));

// A helper ends with its parent, and does not wait for it.
process.on('disconnect', () => process.exit(EXIT.failed));
process.channel?.unref();

try {
  await program().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.usage;
  else {
    say(`evlux: ${explain(error)}`);
    process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failed;
  }
}

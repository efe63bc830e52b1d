import { config } from 'zod/mini';
import english from 'zod/v4/locales/en.js';

// The small build of Zod comes without messages.
config(english());

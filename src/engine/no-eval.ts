import * as z from 'zod';

// Zod compiles schemas with eval, which the content security policy forbids. Import this before any schema.
z.config({ jitless: true });

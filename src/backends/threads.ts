/** Beyond this the networks' small layers gain nothing. */
export const MOST_THREADS = 8;

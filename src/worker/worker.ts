import '../contract/schema-messages';
import { expose } from 'comlink';
import { WorkerApi } from './api';

expose(new WorkerApi());

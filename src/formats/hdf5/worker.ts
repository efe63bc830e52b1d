import { expose } from 'comlink';
import { library } from './library';

expose(library);

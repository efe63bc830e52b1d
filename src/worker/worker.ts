import '../contract/schema-messages';
import { expose } from 'comlink';
import { Engine } from '../engine/engine';

expose(new Engine());

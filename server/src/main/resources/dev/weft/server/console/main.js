// Logs in, and connects the parts of the page.
import { watchActivity } from './activity.js';
import { byId } from './dom.js';
import { Editor } from './editor.js';
import { History } from './history.js';
import { ImportDialog } from './import.js';
import { logIn, logOut } from './login.js';
import { Runner } from './runner.js';
import { Schema } from './schema.js';
import { welcome } from './welcome.js';

const session = await logIn();
byId('page').hidden = false;
byId('version').textContent = session.version;
byId('user').textContent = session.user + (session.mayWrite ? '' : ' (read-only)');
byId('log-out').hidden = !session.user;
byId('log-out').onclick = logOut;
byId('choose-file').hidden = !session.mayWrite;

const history = new History(session.user, (script) => editor.setText(script));
const editor = new Editor(history, () => runner.run());
const runner = new Runner(editor, history, () => schema.refresh());
const schema = new Schema(run, (found) => runner.showIfUnused(welcome(found, session.mayWrite, run)));
if (session.mayWrite) {
  new ImportDialog(schema, run, session.uploadLimit);
}
watchActivity(() => schema.refreshLazily());

function run(script) {
  editor.setText(script);
  runner.run();
}

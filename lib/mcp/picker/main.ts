import { app, followTheme } from './host';
import { Picker } from './picker';
import { render } from './view';

const picker: Picker = new Picker(() => render(picker));
render(picker);

app.addEventListener('toolinput', (input) => picker.hearInput(input.arguments ?? {}));
app.addEventListener('toolresult', (result) => void picker.open(result));
app.addEventListener('toolcancelled', () => void picker.open());
app.addEventListener('hostcontextchanged', followTheme);

await app.connect();
followTheme(app.getHostContext());

// The page's buttons and messages. Whatever comes from a file is set as text.
import type { LoadRequest, Unit } from './level_data';

const MILLISECONDS_SHOWN = { notice: 12_000, error: 60_000 };

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
    return document.getElementById(id) as T;
}

let hideTimer = 0;

function setStatus(kind: 'progress' | 'notice' | 'error', text: string): void {
    const status = element('status');
    clearTimeout(hideTimer);
    status.className = kind;
    status.hidden = text === '';
    element('message').textContent = text.length > 400 ? `${text.slice(0, 400)}…` : text;
    element('progress').hidden = kind !== 'progress';
    if (kind !== 'progress') hideTimer = window.setTimeout(() => (status.hidden = true), MILLISECONDS_SHOWN[kind]);
}

export function showProgress(text: string, fraction: number): void {
    setStatus('progress', text);
    element<HTMLProgressElement>('progress').value = fraction;
}

/** The request of the level that is shown. */
let shown: LoadRequest = {};

function showOptions(): void {
    element<HTMLSelectElement>('units').value = shown.unit ?? '';
    element<HTMLInputElement>('doors').value = shown.doors ?? '';
}

export function showError(what: string, cause: unknown): void {
    showOptions(); // The level that stays has the old ones.
    setStatus('error', `${what}: ${(cause instanceof Error ? cause.message : String(cause)).replace(/\.$/, '')}.`);
}

export function showLevel(request: LoadRequest, notices: string[]): void {
    shown = request;
    element('name').textContent = request.file?.name ?? 'libvrcollide';
    for (const label of document.querySelectorAll<HTMLElement>('.option')) label.hidden = !request.file;
    showOptions();
    setStatus('notice', notices.join(' '));
}

/** A control gives the keyboard back after use, so that Space jumps and does not press it again. */
export function onClick(id: string, action: () => void): void {
    element(id).addEventListener('click', () => {
        element(id).blur();
        action();
    });
}

/** Calls `open` for a file that is dropped or chosen, and for a change of its options. */
export function onOpen(open: (request: LoadRequest) => void): void {
    const input = element<HTMLInputElement>('file');
    const openFirst = (files: File[]) => {
        const file = files.find(({ name }) => /\.gl(b|tf)$/i.test(name)) ?? files.at(0);
        if (file) open({ file });
    };
    onClick('open', () => input.click());
    input.addEventListener('change', () => {
        openFirst([...(input.files ?? [])]);
        input.value = ''; // The same file may be chosen again.
    });
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
        window.addEventListener(type, (event) => {
            event.preventDefault();
            document.body.classList.toggle('dragging', type === 'dragover');
            if (type === 'drop') openFirst([...(event.dataTransfer?.files ?? [])]);
        });
    }
    const [units, doors] = [element<HTMLSelectElement>('units'), element<HTMLInputElement>('doors')];
    for (const control of [units, doors]) {
        control.addEventListener('change', () => {
            open({ file: shown.file, unit: (units.value || undefined) as Unit | undefined, doors: doors.value.trim() });
            control.blur();
        });
    }
}

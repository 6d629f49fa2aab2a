// The login form, which shows only if the server wants a password.
import { post, query } from './api.js';
import { byId } from './dom.js';

const form = byId('login');

/** Resolves to the session, once there is one. */
export async function logIn() {
  const session = await post('session').catch((failure) => {
    if (failure.status !== 401) byId('offline').textContent = failure.message;
  });
  return session && !session.mustChangePassword ? session : ask();
}

export async function logOut() {
  try {
    await post('logout');
  } finally {
    sessionStorage.clear();
    location.reload();
  }
}

function ask() {
  form.hidden = false;
  form.elements.password.focus();
  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      byId('login-problem').textContent = '';
      try {
        const session = await submit(Object.fromEntries(new FormData(form)));
        if (session.mustChangePassword) {
          byId('login-change').hidden = false;
          form.elements.newPassword.focus();
        } else {
          form.remove();
          resolve(session);
        }
      } catch (failure) {
        byId('login-problem').textContent = failure.message;
      }
    };
  });
}

async function submit({ user, password, newPassword }) {
  sessionStorage.setItem('token', (await post('login', { user, password })).token);
  if (!newPassword) {
    return post('session');
  }
  await query('ALTER CURRENT USER SET PASSWORD FROM $password TO $newPassword', { password, newPassword }).result;
  return submit({ user, password: newPassword });
}

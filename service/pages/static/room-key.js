// The room's key pair, in the same PEM files as the command line's. The private key never leaves this browser.

import { Refusal } from "./api.js";
import { t } from "./words.js";

const ED25519 = { name: "Ed25519" };
const MOST_BYTES = 16_384;
const PUBLIC_PREFIX = "302a300506032b6570032100"; // What a PEM file has before an Ed25519 key's own 32 bytes.

/** @param {string} detail */
const refusal = (detail) => new Refusal(0, { detail });

/** @param {ArrayBuffer | Uint8Array} bytes */
const hex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} base64 */
const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** @param {string} kind @param {ArrayBuffer} bytes */
const pem = (kind, bytes) =>
  `-----BEGIN ${kind} KEY-----\n${btoa(String.fromCharCode(...new Uint8Array(bytes)))}\n-----END ${kind} KEY-----\n`;

/** Notepad may have saved it as UTF-16. @param {File} file */
const textOf = async (file) => (await file.slice(0, MOST_BYTES).text()).replace(/[^\n -~]/g, "");

/** @param {string} kind @param {string} text */
const inPem = (kind, text) => bytesOf(text.match(`-----BEGIN ${kind} KEY-----([^-]+)-----END`)?.[1] ?? "");

/** A browser signs only on a secure page, and an older one does not know this kind of key. */
async function newPair() {
  try {
    return /** @type {CryptoKeyPair} */ (await crypto.subtle.generateKey(ED25519, true, ["sign", "verify"]));
  } catch {
    throw refusal(
      t(
        "This browser cannot sign here. Use an up-to-date one, on the computer that runs Tallador or at an https address.",
        "Este navegador no puede firmar acá. Usá uno actualizado, en la computadora donde corre Tallador o en una dirección https.",
      ),
    );
  }
}

/** The text of the two files. */
export async function newKey() {
  const { privateKey, publicKey } = await newPair();
  return {
    secret: pem("PRIVATE", await crypto.subtle.exportKey("pkcs8", privateKey)),
    shared: pem("PUBLIC", await crypto.subtle.exportKey("spki", publicKey)),
  };
}

/** The public key's digits, and a function that signs bytes. @param {File} file */
export async function privateKeyIn(file) {
  await newPair();
  const text = await textOf(file);
  if (text.includes("ENCRYPTED PRIVATE KEY"))
    throw refusal(
      t(
        "This key is locked with a passphrase, so it can seal only from the terminal.",
        "Esta clave tiene contraseña, así que solo sirve para sellar desde la terminal.",
      ),
    );
  try {
    const key = await crypto.subtle.importKey("pkcs8", inPem("PRIVATE", text), ED25519, true, ["sign"]);
    const { x = "" } = await crypto.subtle.exportKey("jwk", key);
    return {
      digits: hex(bytesOf(x.replaceAll("-", "+").replaceAll("_", "/"))),
      sign: async (/** @type {ArrayBuffer} */ bytes) => hex(await crypto.subtle.sign(ED25519, key, bytes)),
    };
  } catch {
    throw refusal(
      t(
        "This is not the room's private key. Choose the file that ends in .key.",
        "Esta no es la clave privada de la sala. Elegí el archivo que termina en .key.",
      ),
    );
  }
}

/** Its 64 digits. @param {File} file */
export async function publicKeyIn(file) {
  const text = await textOf(file);
  let digits = text.replace(/\s/g, "").toLowerCase();
  try {
    digits = hex(inPem("PUBLIC", text)).match(`^${PUBLIC_PREFIX}(.*)`)?.[1] ?? digits;
  } catch {} // It is damaged, which is said below.
  if (/^[0-9a-f]{64}$/.test(digits)) return digits;
  throw refusal(
    t(
      "This is not the room's public key. Choose the file that ends in .pub.",
      "Esta no es la clave pública de la sala. Elegí el archivo que termina en .pub.",
    ),
  );
}

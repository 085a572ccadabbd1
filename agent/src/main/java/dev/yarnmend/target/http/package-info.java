/** HTTP with logins, TLS, deadlines and retries, for managers and daemons alike. */
package dev.yarnmend.target.http;

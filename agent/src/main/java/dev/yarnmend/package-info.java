/** The entry point, which hands over to the hook or the command line. */
package dev.yarnmend;

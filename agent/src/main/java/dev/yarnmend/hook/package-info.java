/**
 * The restart hook. It avoids picocli and loads few classes, since it runs before each daemon's
 * start.
 */
package dev.yarnmend.hook;

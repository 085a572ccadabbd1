/** Rules about who may submit, view and administer. */
package dev.yarnmend.rules.access;

/** Rules about values that the operator asked for. */
package dev.yarnmend.rules.setting;

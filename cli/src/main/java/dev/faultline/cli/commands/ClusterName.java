package dev.faultline.cli.commands;

import picocli.CommandLine;

/** Checks the name that goes on every record. */
final class ClusterName implements CommandLine.ITypeConverter<String> {
    static final String DEFAULT = "default";

    @Override
    public String convert(String name) {
        if (!name.matches("[A-Za-z0-9][A-Za-z0-9_.:@/ -]{0,199}")) {
            throw new CommandLine.TypeConversionException(
                    "a cluster's name has 1 to 200 letters, digits, spaces and _.:@/-");
        }
        return name;
    }
}

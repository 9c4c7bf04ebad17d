package dev.faultline.collector.time;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Month names as journalctl and syslog abbreviate them in common locales. */
public final class Months {
    private static final List<String> PREFIXES = List.of(
            "jan ene gen янв січ sty led oca tammi",
            "feb fév fev фев лют lut úno şub helmi",
            "mar mär mrz mrt мар бер bře maalis",
            "apr avr abr апр кві kwi dub nis huhti ápr",
            "may mai mag mei maj мая май тра kvě touko máj",
            "jun juin giu июн чер cze čen haz kesä jún",
            "jul juil lug июл лип lip čec tem heinä júl",
            "aug aoû aou ago авг сер sie srp ağu elo",
            "sep set сен вер wrz zář eyl syys sze",
            "oct okt ott out окт жов paź říj eki loka",
            "nov ноя лис lis kas",
            "dec dez déc dic des дек гру gru pro ara joulu");
    private static final Map<String, Integer> MONTHS = new HashMap<>();

    static {
        for (int month = 1; month <= PREFIXES.size(); month++) {
            for (String prefix : PREFIXES.get(month - 1).split(" ")) {
                MONTHS.put(prefix, month);
            }
            MONTHS.put(month + "月", month);
            MONTHS.put(month + "월", month);
        }
    }

    private Months() {}

    /** From 1 to 12, or 0 for an unknown name. */
    public static int of(String name) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        for (int length = Math.min(6, lowerCase.length()); length >= 2; length--) {
            Integer month = MONTHS.get(lowerCase.substring(0, length));
            if (month != null) {
                return month;
            }
        }
        return 0;
    }
}

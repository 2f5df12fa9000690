import { addBusinessDays, format, formatDistance, intlFormat, parseISO } from 'date-fns';
import { de } from 'date-fns/locale/de';
const day = parseISO('2024-02-28T12:30:00Z');
console.log(format(addBusinessDays(day, 3), 'PPPPp', { locale: de }), formatDistance(day, new Date(0)));
console.log(intlFormat(day, { month: 'long', day: 'numeric' }, { locale: 'fr' }));

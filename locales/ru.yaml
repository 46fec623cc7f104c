# Russian. en.yaml has the originals, with notes.

language:
  name: Русский
  noScript: Для работы kvlab нужны JavaScript и WebAssembly.
  oldBrowser: >-
    В этом браузере kvlab не работает. Нужен Chrome или Edge 111, Firefox 115, Safari 16.4 или новее, с включённым WebAssembly.
  contents: Содержание
  asRecorded: 'Вывод показан так, как его записал автор. В kvlab не реализовано:'

engine/advice:
  whole-hash: >-
    Команда {command} прочитала весь хеш, {count, plural, one {# поле} few {# поля} many {# полей} other {# поля}}, пока остальные клиенты ждали. Запрашивайте нужные поля через HMGET или обходите хеш порциями через HSCAN.
  whole-set: >-
    Команда {command} прочитала всё множество, {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}}, пока остальные клиенты ждали. Проверяйте элемент через SISMEMBER или обходите множество порциями через SSCAN.
  wide-range: >-
    Команда {command} вернула {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}}, пока остальные клиенты ждали. Читайте окнами.
  intersection: >-
    Команда {command} проверила {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}}, пока остальные клиенты ждали. Храните готовый результат в отдельном ключе или считайте через SINTERCARD: она дешева только с LIMIT.
  sparse-intersection: >-
    Команда {command} проверила {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}}, пока остальные клиенты ждали. Храните готовый результат в отдельном ключе или обходите наименьшее множество через SSCAN, проверяя каждую порцию через SMISMEMBER.
  combination: >-
    Команда {command} перебрала {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}}, пока остальные клиенты ждали. Храните готовый результат в отдельном ключе или читайте множества порциями через SSCAN.
  all-keys: >-
    Команда {command} перебрала всю базу, {count, plural, one {# ключ} few {# ключа} many {# ключей} other {# ключа}}, пока остальные клиенты ждали. SCAN делает то же порциями.
  slow-delete: >-
    Команда {command} освободила {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}}, пока остальные клиенты ждали. UNLINK оставляет эту работу фоновому потоку.
  list-middle: >-
    Команда {command} прошла {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}}. Список дёшев только с концов: работайте с ними или храните эти элементы в упорядоченном множестве либо хеше.
  untrimmed-stream: >-
    В потоке уже {count, plural, one {# запись} few {# записи} many {# записей} other {# записи}}, и его ни разу не обрезали. Чтение записи не удаляет; MAXLEN ~ останавливает рост, отбрасывая самые старые.
  big-key: >-
    {key} — большой ключ: {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}}. Чтение, удаление или перенос целиком задерживают всех клиентов, а кластер не может его разделить. Разбейте его на несколько ключей.
  big-value: >-
    {key} — большой ключ: {count, plural, one {# байт} few {# байта} many {# байт} other {# байта}}. Чтение, удаление или перенос целиком задерживают всех клиентов, а кластер не может его разделить. Разбейте его на несколько ключей.
  deprecated: >-
    Команда {command} работает, но устарела: теперь {command, select, QUIT {просто закрывают соединение} other {используют {replacement}}}.

engine/conversions:
  too-many-entries: >-
    {actual, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}} — больше, чем {setting} {limit}
  value-too-long: >-
    значение длиной {actual, plural, one {# байт} few {# байта} many {# байт} other {# байта}} — больше, чем {setting} {limit}
  too-many-bytes: >-
    {actual, plural, one {# байт} few {# байта} many {# байт} other {# байта}} — больше, чем допускает {setting} {limit}
  shrank: 'значение уменьшилось до половины того, что допускает {setting} {limit}: осталось {actual}'
  not-an-integer: добавлен элемент, который не является целым числом
  field-ttl: у поля появился собственный срок жизни
  integer: значение — целое число, которое помещается в 64 бита
  short-string: >-
    ключ и значение вместе занимают {actual, plural, one {# байт} few {# байта} many {# байт} other {# байта}} — не больше {limit}
  long-string: >-
    ключ и значение вместе занимают {actual, plural, one {# байт} few {# байта} many {# байт} other {# байта}} — больше {limit}
  edited-in-place: строка изменена на месте, а для этого ей нужен отдельный буфер
  replaced: значение заменено новым
  rebuilt: осталось так мало элементов ({actual}), что их перенесли в новое множество
  register-too-large: 'значение регистра не помещается в разреженное представление: {actual} больше {limit}'
  needed-by-command: этой команде нужно другое представление
  short-value: >-
    значение занимает {actual} Б, а в один блок памяти с заголовком помещается до {limit} Б
  long-value: >-
    значение занимает {actual} Б, а в один блок памяти с заголовком помещается не больше {limit} Б

# By deprecated command. The English is `replacedBy` in the command's spec.
engine/replacements:
  SETNX: SET с NX
  SETEX: SET с EX
  PSETEX: SET с PX
  GETSET: SET с GET
  ZREVRANGE: ZRANGE с REV
  ZRANGEBYSCORE: ZRANGE с BYSCORE
  ZREVRANGEBYSCORE: ZRANGE с BYSCORE и REV
  ZRANGEBYLEX: ZRANGE с BYLEX
  ZREVRANGEBYLEX: ZRANGE с BYLEX и REV
  GEORADIUS: GEOSEARCH или GEOSEARCHSTORE с BYRADIUS
  GEORADIUS_RO: GEOSEARCH с BYRADIUS
  GEORADIUSBYMEMBER: GEOSEARCH или GEOSEARCHSTORE с FROMMEMBER и BYRADIUS
  GEORADIUSBYMEMBER_RO: GEOSEARCH с FROMMEMBER и BYRADIUS
  QUIT: закрытие соединения

engine/reports:
  repeated: >-
    (выполнено {ran, plural, one {# раз} few {# раза} many {# раз} other {# раза}}) последний ответ: {reply}
  repeatFailed: >-
    (выполнено {ran, plural, one {# раз} few {# раза} many {# раз} other {# раза}}, с ошибкой: {errors, number}) первая ошибка: {reply}
  sources:
    nothing: Перезапуск, на диске ничего нет
    snapshot: Перезапуск из снимка
    log: Перезапуск из журнала
    replica: Главной стала реплика
  restarted: '{source}: {keys, plural, one {# ключ} few {# ключа} many {# ключей} other {# ключа}}.'
  noneLost: Ни одна запись не потеряна.
  lost: 'Потеряно записей — {count, number}:'
  moreLost: и ещё {count, number}
  replica: 'Учебная модель реплики: отставание {lag, number} мс.'
  cluster: 'Учебная модель кластера: один узел со всеми слотами.'
  shards: 'Учебная модель кластера: {count, plural, one {# основной узел} few {# основных узла} many {# основных узлов} other {# основных узла}}, слоты разделены поровну.'
  rejoined: Бывший основной сервер вернулся как реплика.
  migrated: 'Слот {slot} переехал с {from} на {to}, в нём {moved, plural, one {# ключ} few {# ключа} many {# ключей} other {# ключа}}.'
  migrating: 'Слот {slot} переезжает с {from} на {to}. Перенесено ключей: {moved}, осталось: {left}.'

ui/console:
  advanced: Часы переведены на {duration} вперёд.
  waited: 'Ожидание: {duration}.'
  fresh: Лаборатория снова пуста.
  disconnected: Клиент {client} отключён.
  iteration: ' при $i = {count}'
  crashed: 'Учебная модель сбоя питания: сервер запущен заново. Потеряно записей: {lost}.'
  failedOver: 'Учебная модель отказа: главной стала реплика. Потеряно записей: {lost}.'
  cancelled: 'Прервано: выполнено {ran} из {times}.'
  waits: Ждёт, {left}.
  waitsOn: Ждёт данных в {keys}, {left}.
  timeout: до тайм-аута {duration}
  noTimeout: без тайм-аута
  redirected:
    MOVED: 'MOVED: {from} отвечает, что слот {slot} на {to}.'
    ASK: 'ASK: слот {slot} переезжает, и {from} отправляет на {to}.'
  nodes: '{count, plural, one {# независимый сервер} few {# независимых сервера} many {# независимых серверов} other {# независимых сервера}}, начиная с n1.'
  node: Теперь команды идут на {node}.
  stopped: Узел {node} остановлен.
  cutOff: Узел {node} отрезан от остальных.
  healed: Связь между всеми узлами восстановлена.
  skewed: 'Часы узла {node} сбиты на {duration}.'

ui/exercise:
  exercise: Упражнение
  given: Дано
  answer: Ваш ответ
  firstAttempt: Эта заготовка пока неверна. Проверьте её, чтобы узнать почему, и исправьте.
  variables: Вместо {names} каждая проверка подставит свои значения.
  check: Проверить
  checkHint: Проверить ответ в отдельных лабораториях (Ctrl+Enter или ⌘Enter)
  stop: Остановить
  tryOut: Посмотреть
  tryOutHint: Очистить лабораторию и выполнить в ней условие и ваш ответ, как в первой проверке
  startAgain: Заново
  bringBack: Вернуть мой ответ
  conditions: Что проверяется
  marks:
    met: 'Выполнено:'
    unmet: 'Не выполнено:'
  story: Что отправила эта проверка
  storyKey: '`:answer` — это ваш ответ.'
  hint: Подсказка
  solution: Решение
  checking: Идёт проверка…
  solved: ✓ Решено
  solvedEarlier: ✓ Вы уже решали это упражнение
  notYet: 'Пока не решено. Пройдено проверок: {met} из {all}.'
  changed: После этой проверки ответ изменился.
  failed: 'Не удалось закончить проверку: {cause}'

ui/key-facts:
  units:
    hash: '{count, plural, one {# поле} few {# поля} many {# полей} other {# поля}}'
    list: '{count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}}'
    set: '{count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}}'
    zset: '{count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}}'
    stream: '{count, plural, one {# запись} few {# записи} many {# записей} other {# записи}}'
  length: длина
  memory: Память по модели 64-битного сервера

ui/key-scan:
  longest: '# Самый длинный ключ каждого типа. :memkeys сравнивает их по памяти.'
  heaviest: '# Самый тяжёлый ключ каждого типа по MEMORY USAGE, по модели 64-битного сервера.'
  keys: В базе {count, plural, one {# ключ} few {# ключа} many {# ключей} other {# ключа}}.
  names: >-
    Общая длина имён: {count, plural, one {# байт} few {# байта} many {# байт} other {# байта}} (в среднем {average})
  biggest: 'Самый большой {type}: {key}, {size}'
  total: >-
    {type}: {count, plural, one {# ключ} few {# ключа} many {# ключей} other {# ключа}} ({percent}%), всего {size}, в среднем {average}
  bytes: '{count, plural, one {# байт} few {# байта} many {# байт} other {# байта}}'
  fields: '{count, plural, one {# поле} few {# поля} many {# полей} other {# поля}}'
  entries: '{count, plural, one {# запись} few {# записи} many {# записей} other {# записи}}'
  elements: '{count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}}'

ui/lanes:
  table: Что делал каждый клиент, по порядку во времени
  empty: >-
    У каждого клиента здесь своя дорожка: что он выполнил, какого ключа ждёт, какую блокировку держит. Ещё один клиент: :client worker.
  time: Время
  states:
    waits: ждёт
    waitsOn: ждёт {keys}
    holds: держит {keys}
    lost: потерял {keys}
  legend:
    waits: ждёт
    holds: держит ключ, взятый с NX
    lost: потерял его до срока и может не знать
  expired: срок вышел
  dies: упал
  dead: упал
  message: сообщение
  outages:
    :crash: Сбой
    :failover: Переключение
    :stop: Остановка
    :start: Запуск
    :partition: Обрыв связи
    :heal: Связь есть
    :skew: Скачок часов
    :migrate: Переезд слота
    :fault: Смена сбоев
  omitted: 'Не показано клиентов: {count}'
  times: ×{count}
  folded: ещё {count}
  sourceLine: строка {line}

ui/moment:
  beginning: Пустая лаборатория
  cancelled: Прервано
  loaded: Загружен файл {name}

ui/picture:
  views: Вид
  kinds:
    listpack: Внутри узла
    intset: Intset
    table: Хеш-таблица
    skiplist: Список с пропусками
    quicklist: Узлы
    stream: Поток
    string: Память
    bitmap: Биты
    hyperloglog: Регистры
  before: До
  after: После
  asText: Текстом
  absent: Такого ключа сейчас нет. Вот где он был бы среди ключей базы.
  ghost: >-
    Срок истёк, но ключ всё ещё занимает {bytes}. Команды его не видят; память освободится при обращении к нему или когда до него дойдёт фоновый цикл.
  partial: 'Команда затронула слишком много: здесь подсвечены и подсчитаны только начало и конец её пути.'
  bytes: Байты
  save: Сохранить как SVG
  steps: Шаги команды
  step: Шаг
  stepOf: Шаг {step} из {steps}
  result: Результат
  play: Проиграть шаги
  pause: Приостановить шаги
  back: Предыдущий шаг
  forward: Следующий шаг
  zoomIn: Приблизить
  zoomOut: Отдалить
  showAll: Показать целиком
  keys: Стрелки двигают рисунок, плюс и минус меняют масштаб, 0 показывает его целиком.
  begins: '{command} начинает работу.'
  resumes: '{command} уже работает. Показаны только последние шаги.'
  packed: >-
    {count, plural, one {# элемент лежит} few {# элемента лежат} many {# элементов лежат} other {# элемента лежат}} в одном блоке, но значение переросло эту форму.
  intoBuckets: >-
    Каждый копируется в отдельную запись, а корзину выбирает его хеш. Сейчас в таблице {size, plural, one {# корзина} few {# корзины} many {# корзин} other {# корзины}}.
  later: 'Позже добавлено элементов: {count, number}.'
  intoTowers: Каждый копируется в отдельный узел, высота которого выбирается случайно.

ui/picture-bitmap:
  summary: '{bits, plural, one {# бит} few {# бита} many {# бит} other {# бита}}, {bytes}.'
  rule: >-
    Битовая карта — это строка, которую читают по битам. Размер зависит от наибольшего смещения, а не от числа единиц.
  place: Бит {bit} — это бит {within} в байте {byte}.
  beyond: Бит {bit} лежит за концом строки и читается как 0.
  bit: бит

ui/picture-hyperloglog:
  summary: 'Занято регистров: {used} из {all}. Уникальных — около {estimate}.'
  rule: >-
    Сами элементы не хранятся. Хеш элемента выбирает регистр, а тот помнит самый редкий хеш (с самой длинной серией нулей).
  sparse: 'Разреженная форма: серии пустых регистров сжаты, всего {bytes}.'
  dense: 'Плотная форма: по 6 бит на регистр, всегда {bytes}.'
  raised: Последний элемент поднял регистр {index} до {rank}.
  kept: 'Последний элемент предложил {rank} регистру {index}, а там уже {held}: ничего не изменилось.'
  register: регистр
  all: 'Все регистры: {count, number}'
  steps:
    pick: >-
      Хеш элемента выбирает регистр {index}. В конце остальной части хеша {zeros, plural, =0 {нет нулей} one {# ноль} few {# нуля} many {# нулей} other {# нуля}}, значит, ранг равен {rank}.
    raise: В регистре {index} было меньше {rank}, и он поднимается до {rank}.
    keep: 'В регистре {index} уже не меньше {rank}: ничего не меняется.'

ui/picture-packed:
  roles:
    hash: [поле, значение, TTL]
    zset: [элемент, счёт]
    set: [элемент]
    list: ['']
  noTtl: без TTL
  expired: истекло
  end: конец
  more: ещё {count, number}
  listpack: 'Listpack: {entries}, {bytes}.'
  listpackRule: >-
    Записи лежат подряд в одном блоке: у каждой тег, данные и собственный размер. Индекса нет: чтобы найти запись, нужно пройти предыдущие.
  walked: 'Затронуто записей: {count, number} из {total, number}.'
  wrote: 'Записано: {count, number}.'
  cut: 'Вырезано байт: {bytes, number}, остальное сдвинуто.'
  width: по {bytes, plural, one {# байт} few {# байта} many {# байт} other {# байта}}
  integers: '{count, plural, one {# число} few {# числа} many {# чисел} other {# числа}}'
  intset: 'Intset: {integers}, {width}.'
  intsetRule: 'Целые одной ширины лежат по порядку в одном блоке: каждый шаг поиска делит диапазон пополам.'
  probe: шаг {step}
  probed: Двоичный поиск занял {count, plural, one {# шаг} few {# шага} many {# шагов} other {# шага}}.
  widened: Новое число не поместилось, поэтому расширены все.
  size: байт
  count: число
  each: ширина
  steps:
    pass: '«{text}» не подходит: идём дальше.'
    passMany: Проходим по одной ещё {count, plural, one {# запись} few {# записи} many {# записей} other {# записи}}.
    found: '«{text}» совпадает: нашли.'
    foundIt: 'Эта запись совпадает: нашли.'
    miss: 'Блок кончился: такой записи нет.'
    read: Читаем «{text}».
    readMany: Читаем {count, plural, one {# запись} few {# записи подряд} many {# записей подряд} other {# записи}}.
    insert: Записываем «{text}». Блок растёт, а всё, что лежит дальше, сдвигается.
    insertMany: Пишем {count, plural, one {# запись} few {# записи} many {# записей} other {# записи}}.
    replace: Записываем «{text}» поверх старой записи.
    less: 'В середине {text}, это мало: остаётся правая половина.'
    greater: 'В середине {text}, это много: остаётся левая половина.'
    ruledOut: 'Ничего не осталось: такого числа нет.'
    insertInteger: Записываем {text} на его место по порядку. Числа побольше сдвигаются вправо.
    removeInteger: Убираем его. Числа побольше сдвигаются влево.

ui/picture-parts:
  entries: '{count, plural, one {# запись} few {# записи} many {# записей} other {# записи}}'
  elements: '{count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}}'
  nodes: '{count, plural, one {# узел} few {# узла} many {# узлов} other {# узла}}'
  bytes: '{count, plural, one {# байт} few {# байта} many {# байт} other {# байта}}'
  lights:
    skipped: пройдено мимо
    visited: прочитано
    moved: перенесено
    found: найдено
    written: записано
  removed: удалено
  whole: 'целиком: {parts}'

ui/picture-quicklist:
  summary: 'Quicklist: {elements}, {nodes}.'
  rule: >-
    Цепочка из listpack, в каждом не больше чем {limit}. Оба конца под рукой, а до середины идут узел за узлом.
  node: узел
  head: голова
  tail: хвост
  plain: один большой элемент
  skipped: 'Пройдено мимо: {count, plural, one {# узел} few {# узла} many {# узлов} other {# узла}}.'
  opened: 'Открыто: {count, plural, one {# узел} few {# узла} many {# узлов} other {# узла}}.'
  dropped: 'Освобождено: {count, plural, one {# узел} few {# узла} many {# узлов} other {# узла}}.'
  steps:
    skip: 'Узел {node} знает, сколько в нём элементов, и нужного среди них нет: проходим мимо.'
    skipMany: >-
      Проходим ещё {count, plural, one {# узел} few {# узла} many {# узлов} other {# узла}}, читая только счётчики.
    read: Идём по listpack узла {node}.
    readMany: Читаем {count, plural, one {# узел} few {# узла} many {# узлов} other {# узла}}.
    insert: Записываем {elements} в listpack этого узла.
    replace: Перезаписываем элемент в listpack этого узла.
    remove: Вырезаем {elements} из listpack этого узла.
    create: Места в узле здесь нет, поэтому в цепочку встаёт новый.
    split: 'Элемент в узел не помещается, и тот делится: новый узел получает {elements}.'
    merge: 'Два соседа помещаются в один узел и сливаются: этот получает {elements}.'
    free: >-
      Отцепляем и освобождаем {count, plural, one {# узел} few {# узла} many {# узлов} other {# узла}} ({elements}).

ui/picture-skiplist:
  summary: >-
    Список с пропусками: {nodes}, {levels, plural, one {# уровень} few {# уровня} many {# уровней} other {# уровня}}.
  rule: >-
    Каждый уровень пропускает примерно вчетверо больше узлов, чем нижний. Поиск идёт по верхнему, пока не рискует проскочить цель, и спускается.
  compared: >-
    Поиск прочитал {count, plural, one {# узел} few {# узла} many {# узлов} other {# узла}} из {total, number}.
  head: голова
  tooFar: перелёт
  height: уровней
  reached: достигнут на уровне {level}
  steps:
    search: Поиск начинается с головы, на самом верхнем уровне.
    right: 'Уровень {level}: {node} стоит раньше цели, переходим к нему.'
    down: 'Уровень {level}: {node} стоит не раньше цели, спускаемся.'
    stop: 'Уровень {level}: {node} стоит не раньше цели, а ниже уровней нет.'
    arrive: Поиск приводит к {node}. Длины пройденных ссылок в сумме дают ранг — {rank, number}.
    arriveGone: Этот узел и нужно удалить.
    atEnd: '{node} с рангом {rank, number} стоит с краю списка: искать не нужно.'
    place: Поиск нашёл место для нового узла.
    pastEnd: Поиск заканчивается за последним узлом.
    follow: Переходим по нижней ссылке к {node}.
    followMany: >-
      Проходим по нижним ссылкам {count, plural, one {# узел} few {# узла} many {# узлов} other {# узла}}.
    insert: >-
      Вставляем {node} на {levels, plural, one {# уровне} few {# уровнях} many {# уровнях} other {# уровнях}}. Высота узла выбирается случайно.
    score: Теперь у {node} счёт {score}.
    scoreUnseen: Узел получает новый счёт.
    remove: >-
      Отцепляем {count, plural, one {# узел} few {# узла} many {# узлов} other {# узла}} на всех уровнях.
    gone: удаляемый узел

ui/picture-stream:
  summary: 'Поток: {entries}, {nodes}.'
  rule: >-
    Записи упакованы в узлы по порядку идентификаторов. Группа помнит, докуда дочитала и что ещё не подтверждено.
  trimRule: Отбросить узел целиком дёшево, а резать внутри узла — значит помечать записи по одной.
  moreNodes: другие узлы
  deleted: удалена
  pendingCell: ждёт подтверждения
  trimmed: 'отрезано: {entries}, {nodes}'
  exactCut: точная граница
  untrimmed: 'Ничего не отрезано: поток укладывается в {goal}.'
  stops:
    reached: Обрезано до {goal}.
    whole-node: >-
      С ~ удаляются только целые узлы. В первом узле {first}, и часть из них {goal} должен сохранить, поэтому в потоке {left}.
    limit: Следующий узел превысил бы LIMIT этого вызова, поэтому вопреки {goal} в потоке {left}.
    references: 'Обрезка не дошла до {goal}: эти записи сохранены для группы. В потоке {left}.'
  group: Группа
  position: дочитала до {id}
  lag: впереди {count, number}
  pending: не подтверждено {count, number}
  released: >-
    Снято с ожидания: {count, plural, one {# запись} few {# записи} many {# записей} other {# записи}}.
  unowned: ничья
  idle: ждёт
  moreGroups: 'Не показано групп: {count, number}'
  delivered: 'Выдано и ждёт подтверждения записей: {count, number}.'
  steps:
    seek: Индекс узлов приводит к тому, который начинается с {id}.
    read: 'Читаем в этом узле: {entries}.'
    insert: Дописываем {id} в последний узел.
    remove: Помечаем запись {id} удалённой. Её байты останутся, пока не уйдёт весь узел.
    deliver: Запись {id} ждёт подтверждения в группе {group}.
    release: Запись {id} больше не ждёт подтверждения в группе {group}.

ui/picture-string:
  one: Один блок памяти
  object: Блок ключа
  buffer: Отдельный буфер значения
  objectHeader: заголовок объекта
  integerHeader: заголовок с числом
  pointerHeader: заголовок с указателем ↓
  key: ключ, отступ
  header: заголовок
  value: значение
  spare: запас
  shown: байты {from}–{to}
  rules:
    int: Целое число хранится в заголовке вместо указателя, поэтому его цифры не занимают памяти.
    embstr: >-
      Короткое значение лежит в одном блоке с ключом. Изменение на месте переносит его в отдельный буфер.
    raw: >-
      Длина записана в заголовке, и STRLEN ничего не считает. При росте остаётся запас, поэтому APPEND обычно копирует только новые байты.
  outgrew: >-
    Места на {room, plural, one {# байт} few {# байта} many {# байт} other {# байта}} не хватило, поэтому выделен буфер побольше.
  steps:
    readBytes: >-
      Читаем {count, plural, one {# байт} few {# байта} many {# байт} other {# байта}} по смещению {at, number}.
    writeBytes: >-
      Записываем {count, plural, one {# байт} few {# байта} many {# байт} other {# байта}} по смещению {at, number}.
    readBits: >-
      Читаем {count, plural, one {# бит} few {# бита} many {# бит} other {# бита}} по смещению {at, number}.
    writeBits: >-
      Записываем {count, plural, one {# бит} few {# бита} many {# бит} other {# бита}} по смещению {at, number}.
    readInteger: Читаем число из заголовка.
    writeInteger: Записываем число в заголовок.
    found: Бит {at, number} — первый подходящий.

ui/picture-table:
  buckets: '{count, plural, one {# корзина} few {# корзины} many {# корзин} other {# корзины}}'
  names:
    only: Хеш-таблица
    keys: Ключи базы
    old: Старая таблица
    new: Новая таблица
  bucket: корзина
  empty: пусто
  expired: истёк
  rule: >-
    Хеш имени выбирает корзину, и просматривается только её короткая цепочка — при любом размере таблицы.
  wholeRule: >-
    Хеши разбрасывают записи по корзинам. Чтобы прочитать их все, команда обходит каждую корзину, и её работа растёт вместе с таблицей.
  rehashRule: >-
    Таблица меняет размер без паузы: каждое обращение переносит одну корзину в новую таблицу, а поиск идёт в обеих.
  scanRule: >-
    Курсор — номер корзины, который растёт с левого бита: так смена размера между вызовами не теряет записей.
  picked: Хеш {hash} ведёт в корзину {bucket}.
  moved: >-
    Перенесено в новую таблицу: {count, plural, one {# запись} few {# записи} many {# записей} other {# записи}}.
  scanned: 'Прочитано: {buckets}.'
  cursor: Курсор
  done: 'снова 0: обход завершён'
  share: пройдено {percent}% таблицы
  freed: освобождена
  steps:
    hash: Хеш «{name}» равен {hash}. Его младшие биты выбирают корзину {bucket}.
    hashBoth: 'Хеш «{name}» равен {hash}: смотрим корзину {old} старой таблицы, затем корзину {bucket} новой.'
    compare: '«{name}» не подходит: идём по цепочке.'
    read: Читаем «{name}».
    found: Нашли «{name}».
    miss: 'Цепочка кончилась: такой записи нет.'
    insert: Ставим «{name}» в начало цепочки корзины {bucket}.
    replace: Обновляем запись «{name}».
    remove: Убираем «{name}» из цепочки.
    move: 'Шаг рехеширования: «{name}» переезжает из корзины {old} в корзину {bucket} новой таблицы.'
    grow: Таблица заполнена. Рядом создаётся новая ({buckets}), и начинается рехеширование.
    shrink: Таблица почти пуста. Рядом создаётся новая ({buckets}), и начинается рехеширование.
    finish: Старая таблица опустела и освобождается. Рехеширование закончено.
    scan: 'Читаем корзину {bucket}, в двоичной записи {bits}: {names}.'
    cursor: Прибавляем 1 к левому биту и получаем {bits}. Следующий вызов начнёт с курсора {cursor}.
    wrap: 'Курсор вернулся к 0: обход завершён.'

ui/plot:
  seconds: секунды
  minutes: минуты
  table: Таблицей
  log: лог. шкала
  notLoaded: Не удалось загрузить график.

ui/sizes:
  lengths:
    string: '{count, plural, one {# байт} few {# байта} many {# байт} other {# байта}} в строке'
    hash: '{count, plural, one {# поле} few {# поля} many {# полей} other {# поля}} в хеше'
    list: '{count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}} в списке'
    set: '{count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}} в множестве'
    zset: >-
      {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}} в упорядоченном множестве
    stream: '{count, plural, one {# запись} few {# записи} many {# записей} other {# записи}} в потоке'
  quantities:
    key-length: >-
      {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}} в ключе
    keys-given: '{count, plural, one {# ключ} few {# ключа} many {# ключей} other {# ключа}} в команде'
    items-given: >-
      {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}} в команде
    keys-in-database: '{count, plural, one {# ключ} few {# ключа} many {# ключей} other {# ключа}} в базе'
    returned: >-
      {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}} в ответе
    removed: >-
      {count, plural, one {# элемент удалён} few {# элемента удалено} many {# элементов удалено} other {# элемента удалено}}
    added: >-
      {count, plural, one {# элемент добавлен} few {# элемента добавлено} many {# элементов добавлено} other {# элемента добавлено}}
    skipped: >-
      {count, plural, one {# элемент пропущен} few {# элемента пропущено} many {# элементов пропущено} other {# элемента пропущено}}
    scanned: >-
      {count, plural, one {# элемент просмотрен} few {# элемента просмотрено} many {# элементов просмотрено} other {# элемента просмотрено}}
    bytes: '{count, plural, one {# байт} few {# байта} many {# байт} other {# байта}}'
    smallest-input: >-
      {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}} в наименьшем из исходных ключей
    total-input: >-
      {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}} во всех исходных ключах
    result-length: >-
      {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}} в результате
    count: >-
      {count, plural, one {# элемент запрошен} few {# элемента запрошено} many {# элементов запрошено} other {# элемента запрошено}}
    first-input: >-
      {count, plural, one {# элемент} few {# элемента} many {# элементов} other {# элемента}} в первом из исходных ключей
    pending: >-
      {count, plural, one {# запись} few {# записи} many {# записей} other {# записи}} без подтверждения
    keys-removed: >-
      {count, plural, one {# ключ удалён} few {# ключа удалено} many {# ключей удалено} other {# ключа удалено}}
    watched-keys: >-
      {count, plural, one {# ключ} few {# ключа} many {# ключей} other {# ключа}} под WATCH или в ожидании
    clients: '{count, plural, one {# клиент} few {# клиента} many {# клиентов} other {# клиента}}'
    receivers: >-
      {count, plural, one {# получатель} few {# получателя} many {# получателей} other {# получателя}}
    channels: '{count, plural, one {# канал} few {# канала} many {# каналов} other {# канала}}'
    patterns: '{count, plural, one {# шаблон} few {# шаблона} many {# шаблонов} other {# шаблона}}'
    queued: '{count, plural, one {# команда} few {# команды} many {# команд} other {# команды}} в транзакции'
    functions: '{count, plural, one {# функция} few {# функции} many {# функций} other {# функции}}'
    scripts: '{count, plural, one {# скрипт} few {# скрипта} many {# скриптов} other {# скрипта}}'

ui/task-runner:
  running: Команды выполняются в отдельной лаборатории…
  cancel: Отменить
  cancelled: Отменено.
  failed: Не удалось довести опыт до конца.
  again: Начать заново

ui/timeline:
  reset: Сброс
  name: Ось времени
  now: сейчас
  wait: Подождать {duration}
  flow: Включить время
  freeze: Заморозить время
  noRequests: Запросов пока не было.
  requests: 'Последние запросы: {list}.'
  request: '{time} — {outcome}'
  earlier: ← ещё {count}

ui/timeline-lifetime:
  store: Записать ключ
  send: Отправить запрос
  outcomes:
    served: попадание
    denied: промах
  band: ключ жив
  pastBand: ключ жил
  absent: Ключа пока нет.
  lasting: У ключа нет срока.
  alive: Ключу осталось жить {left}.
  lastMoment: Идёт последняя миллисекунда ключа.
  gone: 'Ключа больше нет: будет промах.'

ui/timeline-window:
  send: Отправить запрос
  outcomes:
    served: принят
    denied: отклонён
    dropped: убран из множества
  band: '{used} из {limit}'
  room: 'Свободных мест в окне: {places}.'
  full: Окно заполнено ещё на {wait}.
  edge: Окно заполнено до следующей миллисекунды.

ui/ttl:
  expired: истёк, но не удалён

ui/units:
  bytes: [Б, КиБ, МиБ, ГиБ]
  ms: мс
  s: с
  min: мин
  h: ч
  d: д
  micros: [мкс, мс, с]

ui/verdict:
  empty: Напишите хотя бы одну команду.
  too-long: В ответе может быть не больше {limit} строк.
  too-many-commands: Ответ отправляет больше {limit} команд.
  line: 'Строка {line}: {text}'
  refused: '{name} меняет условия упражнения. Обойдитесь обычными командами.'
  stalled: эта команда ждала бы вечно.
  yourReply: Ваша последняя команда вернула
  reply: Команда `{input}` вернула
  nothing: пустой ответ
  or: ' или '
  is: '{got}. Ожидалось: {wanted}.'
  unordered: '{got}. Ожидалось, в любом порядке: {wanted}.'
  includes: '{got}. В ответе должно быть: {wanted}.'
  excludes: '{got}. В ответе не должно быть: {wanted}.'
  count: Значений в ответе
  work: Работа, в обработанных элементах и узлах
  peak: Работа самой дорогой команды, в элементах и узлах
  commands: Отправлено команд
  memory: Байт занимают все ключи
  atMost: не больше {most}
  atLeast: не меньше {least}
  between: от {least} до {most}
  died: Ваш клиент упал после строки {line}.

widget/course:
  fault: Этот пример не удаётся показать.
  # The playground's panes, as lessons name them in bold.
  panes:
    keys: Ключи
    clock: Часы
    nodes: Узлы
    lanes: Клиенты
    picture: Последняя команда
  inPlayground: Открыть этот урок в песочнице
  replay: Повторить в лаборатории, с ключами и дорожками

widget/example:
  example: Живой пример
  script: Команды
  output: Ответы
  run: Выполнить
  stop: Остановить
  reset: Сброс
  resetHint: Удалить все ключи и вернуть исходные команды
  edit: Изменить
  playground: Открыть в песочнице
  noPlayground: На этом сайте нет копии песочницы.
  loading: Движок загружается…
  running: Выполняется…
  progress: '{done, number} из {total, number}'
  stopped: Остановлено. Уже выполненное не отменяется.
  empty: Здесь нет ни одной команды.
  edited: Ответы получены до правки.
  stale: 'Ответы устарели: пример выше с тех пор изменён или выполнен.'
  waiting: Клиент всё ещё ждёт. Ожидание завершит пример ниже или часы.
  clockMoved: Часы были переведены на {duration}, поэтому ответы могут отличаться от текста.
  notFetched: Не удалось загрузить эту часть страницы. Проверьте соединение и перезагрузите страницу.
  occasions:
    first: ''
    again: Повторный запуск, на оставшихся ключах.
    caught-up: Сначала выполнены примеры выше.
    started-over: Пример выше изменился, поэтому всё выполнено заново.
    afresh: Выполнено заново, с первого примера до этого.
    as-recorded: Ключи или время изменились, поэтому всё выполнено заново, чтобы ответы совпали с текстом.
    for-later: Выполнено для примера ниже.
  notLoaded: Не удалось загрузить движок. «Выполнить» попробует ещё раз.
  died: Движок остановился, ключи потеряны. «Выполнить» запустит его снова.
  complexity: Сложность
  encoding: Кодировка
  warning: Предупреждение
  consoleWord: Это слово работает только в терминале, например в песочнице.
  moreLines: … ещё {count, plural, one {# строка} few {# строки} many {# строк} other {# строки}}
  moreReplies: '… не показано ответов: {count, number}'
  recorded: 'Ответ из записи автора: {name} в kvlab не реализована.'
  followsTimeline: Выполнено после ваших действий на шкале времени, поэтому ответы могут отличаться от текста. «Сброс» их отменит.

widget/panels:
  clock: Часы
  next: К событию
  keys: Ключи
  columns: [Ключ, Тип, Кодировка, Размер, Память, TTL]
  noKeys: Ключей нет.
  moreKeys: и ещё {count, number}
  gone: больше нет
  play: Пуск
  pause: Пауза
  lanes: Клиенты
  noLanes: Выполните пример, чтобы увидеть, что делает каждый клиент.
  picture: Внутри
  notLoaded: Не удалось загрузить рисунок.
  noPicture: Выполните пример, чтобы увидеть, как хранится его ключ.
  frozen: больше не обновляется
  nodes: Узлы
  noNodes: Запустите пример, чтобы увидеть узлы.

page/app:
  server: Версия сервера
  serverHint: Сервер, чьи команды, ошибки и кодировки повторяет лаборатория
  regions:
    lessons: Уроки
    editor: Редактор
    terminal: Терминал
    keys: Ключи
    command: Последняя команда
  panes: Панели
  dividers:
    left: Ширина левой колонки
    workbench: Граница между редактором и терминалом
    insight: Граница в правой колонке
  clock: Часы
  reset: Сброс
  resetHint: Начать заново с пустой лаборатории. Шаг назад в истории это отменяет
  language: Язык
  languageNotLoaded: 'Не удалось загрузить язык: {name}. Проверьте соединение и обновите страницу.'
  loading: Движок загружается…
  title: kvlab · Redis изнутри
  tagline: песочница Redis
  home: Открыть пример
  destinations: Разделы
  course: Курс
  console: Консоль
  dump: Открыть дамп
  more: Другие действия
  headline: Redis изнутри
  pitch: >-
    Введите команду, и модель Redis прямо в браузере покажет, как устроен ключ, сколько стоит команда и когда ключ истечёт.
  suggest: Что попробовать
  sequels:
    insert: Новый игрок
    convert: Большой хеш
    count: Счёт визитов

page/banners:
  dismiss: Скрыть

page/bigger:
  grows: Что растёт
  growths:
    hash: хеш
    list: список
    set: множество
    zset: сорт. множество
    stream: поток
    string: строка
    geo: геоиндекс
    bitmap: битовая карта
    hyperloglog: HyperLogLog
    keys: число ключей
  axes:
    hash: N, полей в хеше
    list: N, элементов в списке
    set: N, элементов в множестве
    zset: N, элементов в сортированном множестве
    stream: N, записей в потоке
    string: N, байт в строке
    geo: N, мест в индексе
    bitmap: N, байт в битовой карте
    hyperloglog: N, добавлено разных элементов
    keys: N, ключей в базе
  follows: Цена растёт вместе с N, и пока команда работает, остальные клиенты ждут.
  levels: Цена не растёт вслед за N.
  at: При N = {size, number}
  costs: работа {work, number}, {time}
  work: Работа, подсчёт
  workUnit: элементы и узлы
  time: Время, оценка
  timeUnit: на настоящем сервере
  oneCall: '{name}, один вызов'
  wholeWalk: '{name}, весь обход'
  walk: >-
    Это самый дорогой из вызовов. Полный обход всё равно посетит каждый элемент: {calls, plural, one {# вызов} few {# вызова} many {# вызовов} other {# вызова}}, работа {work, number}, в сумме {time}. Зато между вызовами сервер отвечает другим.
  contrasts:
    cursor: ''
    window: Читает одно окно, а не весь диапазон.
    background: Память всё равно нужно освободить, но этим займётся другой поток.
    middle: Та же команда в середине списка, куда идти дольше всего.
    other: 'Ответ у неё другой: проверьте, хватит ли вам его.'
  method: Что выполнялось
  scratch: >-
    Каждая точка — настоящий запуск в отдельной, заново заполненной лаборатории. Ваши ключи не тронуты.
  filled: '{several, select, true {В каждом из ключей} other {В ключе}} {keys}: {contents}.'
  contents:
    hash: N коротких полей (field:1, field:2 и так далее) с числами в значениях
    list: N коротких элементов (item:1, item:2 и так далее)
    set: N коротких элементов (member:1, member:2 и так далее)
    zset: N коротких элементов с весами от 1 до N
    stream: N записей по одному полю с идентификаторами от 1 до N
    string: строка из N байт
    geo: N мест в квадрате со стороной в градус, вокруг точки из команды, если она задана
    bitmap: N байт, то есть 8N бит
    hyperloglog: HyperLogLog из N разных элементов
    integers: N целых чисел
    scores: N коротких элементов, у десятой части вес попадает в ваш диапазон
    lex: N элементов с равным весом, первые буквы — от a до z
  database: В базе N ключей с короткими значениями.
  overlap: Половина элементов общая для всех ключей.
  planted: 'Среди них, в середине: {names}.'
  group: Группа {name} ещё ничего не прочла.
  pending: Группа {name} прочла все записи и ни одной не подтвердила.
  scaled: Аргумент в ‹ › заменяет ваш и меняется вместе с N.
  settings: 'С вашими настройками: {list}.'
  converts: При N = {size, number} команда сама перестраивает ключ и один раз за это платит.
  removed: >-
    На самом большом ключе удалено элементов: {removed, number}, отсюда и цена. Если подрезать ключ при каждой записи, удалять придётся понемногу.
  failed: 'При N = {size, number} точки нет, потому что ответ был таким:'
  stops: 'N доходит только до {size, number}: {why}.'
  limits:
    many-keys: столько больших ключей заняли бы слишком много памяти
    quadratic: этой команде нужна память на N × N ячеек
    long-listpack: >-
      с вашими настройками ключ остаётся в компактной кодировке, и заполнять его дальше слишком долго

page/choosing:
  task: Задача
  tasks:
    object: Хранить объект
    uniques: Считать уникальных
    layout: Много мелких значений
  sizes:
    object: Пользователей
    uniques: Посетителей
    layout: Значений
  leads:
    object: Строка JSON передаётся целиком даже ради одного поля. В хеше поле читают и меняют отдельно.
    uniques: >-
      Множество помнит каждого, битовая карта тратит по биту на номер, а HyperLogLog лишь оценивает, сколько их.
    layout: >-
      Накладные расходы есть у каждого ключа и у каждого поля большого хеша. Маленькие хеши упакованы и обходятся без них.
  ways:
    json: Строка JSON
    hash: Хеш
    set: Множество
    bitmap: Битовая карта
    hyperloglog: HyperLogLog
    keys: По ключу на значение
    bigHash: Один большой хеш
    smallHashes: Хеши по 100 полей
  catches:
    json: На изменение уходит два запроса, и между ними может записать другой клиент.
    hash: Значения — плоские строки, вложенности нет.
    set: Принимает любые имена и может их перечислить.
    bitmap: 'Нужны небольшие целые номера: размер задаёт наибольший из них, а не их число.'
    hyperloglog: Не знает, кто приходил. Ответ кешируется, пока структура не изменится.
    keys: Проще всего, и к каждому значению применима любая команда для ключей.
    bigHash: 'Большой ключ: чтение или удаление целиком останавливает сервер.'
    smallHashes: 'Номер делит клиент: 142 — это поле 42 в items:1.'
  actions:
    readField: Прочитать одно поле
    changeField: Изменить одно поле
    readObject: Прочитать весь объект
    add: Отметить повторный визит
    count: Посчитать
    check: Приходил ли этот?
    readValue: Прочитать одно значение
    readKey: Прочитать ключ целиком
  keys: '{keys, plural, one {# ключ} few {# ключа} many {# ключей} other {# ключа}}'
  usage: MEMORY USAGE всех ключей
  growth: Рост used_memory
  answer: Ответ
  exact: точно
  off: ошибка {share}
  cost: работа {work, number} · {time} · передано {wire}
  cannot: Не умеет
  filledBy: Как заполнено
  take: В редактор
  method: >-
    Каждый способ выполнен в своей отдельной лаборатории. Работа подсчитана, время (≈) — оценка. Переданные байты — это запрос и ответ. Память рассчитана по модели 64-битного сервера; used_memory учитывает ещё и таблицу ключей.

page/choosing-guide:
  title: Какую структуру взять?
  hint: Нажмите на команду, чтобы измерить её на растущем ключе.
  columns: [Нужно, Подойдёт, Остаётся дешёвым, Дорожает с ключом]
  needs:
    string: Значение, которое читают целиком, или счётчик
    hash: Запись, поля которой меняются порознь
    list: Брать элементы с концов, по порядку
    set: Знать, входит ли что-то в группу
    zset: Держать элементы упорядоченными по числу
    bitmap: «Да» или «нет» для каждого из множества номеров
    hyperloglog: Примерно знать, сколько было разных
    stream: Журнал, который разбирают несколько читателей

page/clock:
  time: Время в лаборатории
  play: Пуск
  pause: Пауза
  speed: Скорость
  next: К событию
  paused: Часы стоят.
  endOfTime: Часы не могут уйти дальше 9999 года.
  events:
    expiry: Через {wait} истечёт TTL в {key}
    field-expiry: Через {wait} истечёт TTL поля в {key}
    field-collection: Через {wait} фоновая очистка удалит поле в {key}
    snapshot: Через {wait} сохранится снимок
    flush: Через {wait} журнал запишется на диск
    replication: Через {wait} изменение дойдёт до реплики
    collection: Через {wait} фоновая очистка удалит {key}
    timeout: Через {wait} — тайм-аут клиента {client}

page/dock:
  history: История
  undo: Вернуть
  undoHint: Вернуть работу, которая только что была заменена

page/dump-report:
  running: Дамп читается…
  failed: Не удалось прочитать дамп.
  staysHere: Файл не покидает этот браузер.
  totals: '{keys, plural, one {# ключ занимает} few {# ключа занимают} many {# ключей занимают} other {# ключа занимают}} {bytes} по MEMORY USAGE и {used} в used_memory.'
  savedBy: 'Его сохранил {writer}: {saved}.'
  savedAt: Время отсчитывается от {saved}.
  model: Размеры даёт модель {server}, а время — оценка.
  threshold: >-
    {change} сэкономит {saved} на {keys, plural, one {# ключе} few {# ключах} many {# ключах} other {# ключа}}. {command} для них займёт {after} вместо {before}.
  smallHashes: >-
    Строки {prefix} (их {keys, number}) в маленьких хешах сэкономят {saved}: сделайте идентификатор полем, а хеш выбирайте по CRC32(id) mod {hashes}. {command} займёт {after}, а GET занимает {before}.
  more: 'Не показано ещё: {count, number}.'
  alreadyExpired: уже истекли
  within: за {duration}
  eventually: в итоге
  recentlyUsed: меньше часа
  atLeast: от {duration}
  titles:
    prefixes: Память по префиксам
    savings: Что сэкономит память
    stalls: Ключи, которые задерживают сервер
    missingTtl: Без TTL, в отличие от соседей
    biggest: Самые большие ключи
    types: По типам
    encodings: По кодировкам
    databases: По базам
    expiring: Освободится со временем
    idle: По времени простоя
    idlest: Дольше всех без обращений
    hottest: Самые горячие ключи
    skipped: Ключи тех типов, которых нет в kvlab
  notes:
    savings: Измерено перекодированием ваших значений, в терминах used_memory. Новый порог дойдёт до существующих ключей, когда сервер снова загрузит дамп.
    noSavings: Ни более высокие пороги, ни упаковка строк в хеши здесь почти ничего не дадут.
    stalls: Пока такой ключ читают целиком или удаляют, остальные клиенты ждут. Читайте их порциями, а удаляйте через UNLINK.
    missingTtl: Они останутся навсегда. Если так не задумано, какой-то код записывает их без TTL.
    expiring: Нарастающим итогом, если ни один TTL не продлят.
    hottest: По счётчику LFU сервера. Он логарифмический и доходит до 255.
    skipped: В итоги они не входят.
  columns:
    prefix: префикс
    key: ключ
    keys: ключей
    withoutTtl: без TTL
    memory: память
    share: доля
    db: база
    type: тип
    encoding: кодировка
    length: длина
    command: чтение
    read: займёт
    example: например
    when: когда
    idle: простой
    counter: счётчик

page/editor:
  title: Редактор
  script: Скрипт
  placeholder: Введите или вставьте команды, по одной в строке
  run: Запустить
  runHint: Выполнить весь скрипт (Ctrl+Enter или ⌘Enter)
  proceedHint: Выполнить скрипт до конца (Ctrl+Enter или ⌘Enter)
  step: Шаг
  stepHint: Выполнить одну строку и подсветить следующую
  selection: Выделенное
  selectionHint: Выполнить выделенные строки или строку с курсором (Ctrl+Shift+Enter или ⇧⌘Enter)
  stop: Стоп
  open: Открыть
  openHint: Открыть файл .redis или статью в Markdown как урок
  save: Сохранить
  saveHint: Сохранить скрипт в файл .redis
  replaced: Текст в редакторе заменён.
  bringBack: Вернуть прежний
  dismiss: Закрыть
  plainOnly: Подсветка и подсказки не загрузились. Скрипты по-прежнему выполняются.
  remarks: Ответы и замечания по строкам
  nextLine: на очереди
  complexity: Сложность
  replacedBy: Команда устарела, замена — {command}.
  preview: Предпросмотр
  previewHint: Эти ответы получены на черновой копии лаборатории. Сама лаборатория не изменилась.
  notRun: Скрипт ещё не запущен.
  previewing: Готовим предпросмотр…
  goesOn: Следующий шаг — строка {line, number}.
  runsAs: от имени
  standsIn: Клиент {client} ждёт, поэтому его заменит {standIn}.
  recorded: 'Ответ, записанный в примере:'
  times: ×{count, number}
  calls: '{count, plural, one {# вызов} few {# вызова} many {# вызовов} other {# вызова}}'
  failsAt: ошибка в строке {line, number}
  stopsHere: здесь предпросмотр остановлен
  stopped:
    budget: Строка {line, number} требует больше работы, чем отведено предпросмотру. У запуска такого предела нет.
    blocked: Строка {line, number} будет ждать клиента, который заблокирован в терминале.
    shutdown: Для строки {line, number} предпросмотр невозможен.
    slow: Одна из команд слишком долгая для предпросмотра. Запуск её дождётся.
  noPreview:
    tooBig: 'Предпросмотра нет: в лаборатории больше {limit} МБ. Запуск работает.'
    tooLong: 'Предпросмотра нет: скрипт длиннее {limit, number} символов. Запуск работает.'
    unrecorded: 'Предпросмотра нет: история заполнена. Запуск работает.'
    failed: Предпросмотр не удался. Запуск работает.
  explore: Найти гонку
  exploreHint: Запускает программу по многим расписаниям, каждый раз в новой лаборатории, пока не нарушится проверка
  runProgramHint: Запускает программу в этой лаборатории

page/encoding-changes:
  title: Кодировка изменилась
  dismiss: Скрыть

page/experiment-titles:
  bigger: А если данных больше?
  experiments: Опыты
  notLoaded: Не удалось загрузить

page/experiments:
  close: Закрыть
  topic: Опыт
  stall: Все ждут одного
  choosing: Выбор структуры

page/expiry-summary:
  title: Удалено по TTL
  passive: пассивно
  active: активно
  off: выкл.
  explanation: >-
    Пассивно истёкший ключ удаляется, когда к нему обращается команда. Активно — фоновой очисткой, которая ищет такие ключи каждые 100 мс.
  turnOff: 'Выключить её:'
  turnOn: 'Сейчас она выключена. Включить:'
  freed:
    passive: удалён при обращении
    active: удалён фоновой очисткой

page/failure-banner:
  notLoaded: Не удалось загрузить движок.
  restored: Движок остановился и восстановлен по истории. То, что выполнялось в этот момент, прервано.
  cancelled: >-
    Команда прервана и ничего не изменила. Чтобы остановить её, движок запускается заново и воспроизводит историю.
  emptied: Движок остановился, воспроизводя историю, и запущен с пустой лабораторией.
  stopped: Движок остановился, и запустить его снова не удалось.
  reload: Перезагрузить
  download: Скачать историю

page/file-buttons:
  exportAll: Экспортировать всё
  importAll: Импортировать…

page/file-drop:
  oneFile: 'Ничего не открыто: перетаскивайте по одному файлу.'

page/help:
  overview: |-
    Введите команду Redis, например SET greeting hello.
      HELP hset        одна команда: синтаксис и сложность
      HELP @hash       команды одной группы
      HELP @directive  директивы самой лаборатории, например :advance 90s
      CLEAR            очистить экран
  groups: Группы
  complexity: Сложность
  group: Группа
  replacedBy: 'Устарела, вместо неё: {replacement}.'
  unknown: Справки по {topic} нет. Группы команд покажет HELP.
  since: Начиная с {release}.
  optionsSince: '{options}: начиная с {release}.'

page/history:
  slider: Место в истории
  earlier: Раньше
  later: Позже
  latest: В конец
  place: '{moment} из {length}'
  ahead: новое действие заменит {count, plural, one {# шаг} few {# шага} many {# шагов} other {# шага}}
  wayBack: шаг назад вернёт вашу работу
  replaying: 'История воспроизводится: {percent}%'
  wayOut: Прервать можно кнопкой «Сброс»
  full: История заполнена
  fullHint: Дальнейшее не сохраняется. «Сброс» начнёт новую.

page/item-headings:
  string: [смещение, байты]
  hash: [поле, значение]
  list: [индекс, элемент]
  set: [элемент]
  zset: [элемент, score]
  stream: [id, поля и значения]

page/key-layout:
  buckets: бакетов
  rehashBuckets: бакетов после рехеширования
  nodes: узлов
  radixNodes: узлов префиксного дерева
  groups: групп потребителей
  levels: уровней
  listpackBytes: байт в listpack
  integerBytes: байт на число
  spareBytes: байт в запасе

page/key-list:
  label: Ключи в базе
  fieldTtl: поле
  fieldTtlHint: TTL поля, которое истечёт первым
  fieldExpired: поле истекло

page/key-picture:
  key: Ключ на рисунке
  enlarge: Крупнее
  close: Закрыть
  notLoaded: Не удалось загрузить рисунок. Проверьте соединение и перезагрузите страницу.

page/key-value:
  value: Значение
  close: Закрыть значение
  gone: Этого ключа больше нет.
  expired: истекло, но не удалено
  range: '{first}–{last} из {total}'
  pages:
    first: Первая страница
    previous: Предыдущая страница
    next: Следующая страница
    last: Последняя страница

page/keys:
  title: Ключи
  filter: Фильтр ключей
  placeholder: текст, маска*
  database: База данных
  keys: '{count, plural, one {# ключ} few {# ключа} many {# ключей} other {# ключа}}'
  matched: '{count, number} из {total, number}'
  empty: Ключей пока нет. Каждый новый ключ появится здесь вместе с кодировкой и занятой памятью.
  noMatch: Под фильтр не подходит ни один ключ.
  unsorted: Ключей много, поэтому они идут в порядке хеш-таблицы.
  ghost: >-
    Зачёркнутый ключ истёк. Команды его уже не видят, но он занимает память, пока к нему не обратятся или его не найдёт фоновая очистка.
  choose: Выберите ключ, чтобы увидеть его значение и устройство.
  node: Узел

page/last-command:
  title: Последняя команда
  empty: Выполните команду — здесь появятся её сложность и объём проделанной работы.
  complexity: Сложность
  sizes: В этот раз
  work: Работа
  workDone: >-
    {count, plural, one {# элемент или узел} few {# элемента и узла} many {# элементов и узлов} other {# элемента и узла}}
  workHint: >-
    Сколько элементов и узлов команда просмотрела, сдвинула или освободила. Это подсчёт, а не оценка
  inAll: за все повторы
  hiddenScan: Скрытый перебор
  walked: >-
    у {encoding} нет индекса, поэтому перебор шёл подряд: {entries, plural, one {# запись} few {# записи} many {# записей} other {# записи}}
  background: ещё {count, number} освободил фоновый поток
  time: Время
  estimated: (оценка)
  queued: Команда ждёт в транзакции и до EXEC ничего не стоит.
  tryIt: Выполнить
  nextTime: 'В следующий раз:'
  encoding: Кодировка
  error: Ошибка
  more: и ещё {count, number}
  estimatedHint: Оценка для настоящего сервера по подсчитанной работе
  preview: Предпросмотр
  previewHint: Что сделала бы эта строка редактора. Лаборатория не изменилась.
  reply: Ответ

page/lesson-example:
  since: с {release}
  tryIt: Попробовать
  working: Выполняется…
  work: работа
  differs: Ответы отличаются от записанных в тексте.
  none: ✓ Готово
  caught-up: ✓ Готово, вместе с примерами выше
  started-over: ✓ Готово, с чистого листа
  partial: Выполнены не все строки.
  see:
    picture: К схеме ›
    clients: К клиентам ›
    plots: К графикам ›
    memory: К памяти ›
    cluster: К кластеру ›
    nodes: Посмотреть узлы ›

page/lessons:
  title: Уроки
  chooser: Урок
  previous: Предыдущий урок
  next: Следующий урок
  onward: 'Дальше: {title}'
  place: урок {number} из {all}
  restore: Вернуть скрипт урока
  restoreHint: Снова поместить в редактор исходный скрипт этого урока
  unknown: Урока «{id}» нет, поэтому открыт первый.
  loading: Урок загружается…
  notLoaded: Не удалось загрузить текст урока. Проверьте соединение и перезагрузите страницу.
  reload: Перезагрузить
  dismiss: Закрыть
  contents: Оглавление
  solved: решено
  tally: 'Решено: {solved} из {all}'
  kept: >-
    Ваши ответы и отметки хранятся только в этом браузере. Экспорт перенесёт их в другой вместе со всей работой.
  otherAnswers: Другие ваши ответы
  useAnswer: Взять этот ответ
  forget: Стереть мой прогресс
  confirmForget: Удалить ваши ответы и отметки во всех упражнениях?
  trouble:
    damaged: Сохранённый прогресс повреждён. Он оставлен как есть, а новый пока не сохраняется.
    newer: Прогресс сохранён более новой версией kvlab. Он оставлен как есть, а новый пока не сохраняется.
    unavailable: Браузер не даёт сохранить прогресс. Он продержится, пока открыта страница.
  download: Скачать его
  overwrite: Заменить нынешним
  openFile: Открыть файл Markdown…
  fileHint: >-
    Любая статья откроется как урок, и её блоки redis можно будет выполнить. Файл никуда не отправляется.
  faultyFile: 'Файл {name} не открыт: {cause}.'
  noParser: >-
    Файл {name} не открыт: не удалось загрузить модуль для чтения Markdown. Проверьте соединение и перезагрузите страницу.
  freePlay: Свободный режим
  freePlayText:
    - База пуста, часы идут. Вводите команды в терминале или пишите скрипт в редакторе.
    - 'Примеры из статей можно вставлять как есть, с комментариями и приглашениями. А такие строки управляют самой лабораторией:'
  directives:
    :advance 90s: переводит часы
    :client worker: переключает на другого клиента
    :repeat 1000 SADD numbers $i: повторяет команду
    :disconnect worker: обрывает клиента на полуслове
    :crash: отключает питание и перечисляет потерянные записи
    :replica lag 200ms: подключает реплику, до которой записи доходят с задержкой
    :failover: делает эту реплику главной
    :cluster 3: собирает кластер из трёх узлов
    :fault delay 400ms: замедляет или ломает сервер
  freePlayEnd: >-
    Чтобы вернуться назад, потяните ползунок истории. Чтобы заглянуть в dump.rdb, перетащите его на страницу.
  choose: >-
    {all, plural, one {Выберите один из # урока} few {Выберите один из # уроков} many {Выберите один из # уроков} other {Выберите один из # урока}}
  back: 'Назад: {title}'
  ways:
    back: Назад
    onward: Дальше
  courseEnd: Это был последний урок. Теперь проверьте свою идею в пустой лаборатории.
  about: >-
    От первого SET до кластера. В каждом уроке есть примеры, которые можно выполнить, и упражнение. А если нужна просто пустая база:
  chapterTally: '{solved} из {all}'
  freePlaySummary: Что ещё умеет лаборатория

page/long-run:
  progress: Ход выполнения скрипта
  repeat: '{done} из {total}'
  line: строка {line}
  running: выполняется {seconds} с
  cancelling: прерывается…
  cancel: Прервать

page/memory-growth:
  summary: Как менялась память
  title: MEMORY USAGE
  modelled: по модели 64-битного сервера
  change: изменения размера
  lengths:
    string: длина
    hash: поля
    list: элементы
    set: элементы
    zset: элементы
    stream: записи

page/memory-map:
  title: Память по префиксам ключей
  close: Закрыть карту памяти
  trail: Открытые префиксы
  all: Вся db{db}
  keys: '{count, plural, one {# ключ} few {# ключа} many {# ключей} other {# ключа}}'
  rest: все остальные
  mixed: разные
  empty: Здесь нет ключей.
  notLoaded: Не удалось загрузить карту. Те же числа есть в таблице.
  columns: [Префикс или ключ, Тип, Ключей, Память, Доля]
  hint: >-
    Площадь соответствует MEMORY USAGE по модели 64-битного сервера. Имена делятся по : и /. Выберите префикс, чтобы заглянуть внутрь, или ключ, чтобы увидеть значение.
  used: >-
    used_memory всего сервера — {used}, включая {startup} пустого сервера. Это память, выданная аллокатором, а MEMORY USAGE — оценка для каждого ключа, поэтому сумма по ключам бывает и больше, и меньше.
  others: 'Ключи есть и в других базах: {list}.'

page/pressure:
  commands: выполнено команд
  memory: Занятая память
  model: модель used_memory
  hitRate: Доля попаданий
  lookups: чтения, нашедшие свой ключ
  recent: недавние
  overall: за всё время
  noLimit: нет
  counts:
    hits: Попаданий
    misses: Промахов
    evicted: Вытеснено
    expired: Истекло
  empty: >-
    Здесь по ходу команд рисуются занятая память и доля попаданий. Предел задаёт CONFIG SET maxmemory.
  noLookups: Доля попаданий появится, когда какая-нибудь команда прочтёт ключ.

page/rdb-file:
  open: Загрузить dump.rdb
  openHint: Открыть файл RDB отдельно от вашей работы. Его можно и перетащить на страницу.
  save: Скачать dump.rdb
  saveHint: Скачать все ключи файлом RDB, который загрузит Redis
  loaded: '{name}: загружено ключей — {keys, number}.'
  writer: Файл записал {writer}.
  libraries: 'Библиотек функций: {count, number}.'
  elsewhere: 'Ключей вне db0 (их покажет SELECT): {count, number}.'
  expiredKeys: 'Пропущено ключей, к тому времени уже истёкших: {count, number}.'
  expiredFields: 'Уже истёкших полей в хешах: {count, number}.'
  clock: 'Часы стоят на моменте его сохранения: {saved}.'
  modules: 'Пропущены данные модулей: {names}.'
  skippedKeys: 'Пропущено ключей тех типов, которых нет в kvlab: {count, number}. Они названы в отчёте.'
  tooLarge: 'Файл {name} не загружен в лабораторию: в нём больше {mib} МиБ. Отчёт охватывает его целиком.'
  unreadable: Не удалось прочитать файл {name}.
  notUnpacked: 'Файл {name} не загружен: архив gzip повреждён или обрезан.'
  died: 'Файл {name} не загружен, лаборатория не изменилась: движок остановился, читая его.'
  refused: 'Файл {name} не загружен, лаборатория не изменилась: {why}. {place}:'
  place: Байт {offset}
  placeInKey: Байт {offset}, ключ «{key}»
  reasons:
    not-rdb: это не файл RDB
    version: его версия не поддерживается
    truncated: он обрезан
    corrupt: он повреждён
    checksum: не сходится контрольная сумма
    module: в нём есть тип из модуля
    unsupported: в нём есть то, чего нет в kvlab
    library: не загружается библиотека функций
    too-large: в нём слишком много данных

page/replica-sign:
  replica: Реплика
  model: учебная модель
  lag: задержка {duration}
  pending: отстаёт на {count, plural, one {# запись} few {# записи} many {# записей} other {# записи}}
  caughtUp: не отстаёт

page/saved-work:
  title: Сохранённое
  hint: Прежние версии, экспорт и импорт всей вашей работы
  about: Что бы ни заменило вашу работу, прежняя версия остаётся здесь.
  empty: Пока ничего не сохранено.
  link: Работа по ссылке
  file: Работа из файла
  shown: Открыта сейчас
  latest: Последняя
  endings:
    restart: До начала с чистого листа
    branch: До продолжения с более раннего шага
    script: До изменения скрипта
    switch: Отложена
    import: Импортирована
    original: В исходном виде
  moments: '{count, plural, one {# шаг} few {# шага} many {# шагов} other {# шага}}'
  open: Открыть
  remove: Удалить
  confirmRemove: Удалить эту версию насовсем?
  kept: Всё хранится только в этом браузере и только для этого адреса.
  mayClear: Браузер может стереть данные, если вы долго не заходите или ему не хватает места.
  exportHolds: 'В экспорт попадает всё, включая пароли и дампы: он для вас, а не для пересылки.'
  close: Закрыть
  demo: Пример

page/script-file:
  tooLarge: 'Файл {name} не открыт: он больше {limit} МБ.'
  notText: 'Файл {name} не открыт: это не текст в UTF-8. Сохраните его в UTF-8 и повторите.'
  unreadable: Не удалось прочитать файл {name}.

page/share:
  share: Поделиться
  preparing: Идёт поиск паролей…
  history: 'Вместе с историей: все команды ниже и место в ней'
  overflowed: 'История заполнена: сделанное после этого не отправляется.'
  article: Вместе с уроком {name}
  withoutArticle: 'Урок и его команды не отправляются: работа откроется в свободном режиме.'
  dump: Вместе с файлом {name} и всеми его данными, {size}
  withoutDump: 'Файл не отправляется: команды выполнятся без его ключей, а их имена будут заменены.'
  scriptFile: Вместе с командами из файла {name}
  withoutScriptFile: Его строки убраны из скрипта и истории.
  password: Вместе с паролем из {name}
  withoutPassword: 'Пароль не отправляется: вместо него стоит {standIn}.'
  sent: Что будет отправлено
  opensIn: Откроется раздел «{lesson}».
  script: Скрипт из редактора
  commands: История
  wholeFile: весь файл {name}
  more: 'Ещё символов, которые отправляются, но здесь не показаны: {count, number}.'
  link: Ссылка
  copy: Копировать
  copied: Ссылка скопирована.
  notCopied: Скопируйте ссылку из поля выше.
  about: 'Работа хранится в самой ссылке: на сервер ничего не отправляется.'
  local: Этот адрес работает только на вашем компьютере. Другим отправляйте файл.
  tooLong: Для ссылки эта работа слишком велика. Отправьте её файлом.
  download: Скачать файлом
  open: Открыть файл…
  close: Закрыть

page/stall:
  lead: >-
    Всех обслуживает один поток. Пока он перебирает один большой ключ, даже самый дешёвый GET стоит в очереди.
  task: Большой хеш
  read: читают
  remove: удаляют
  size: Полей
  held: >-
    {calls, plural, =1 {Один вызов занимает поток на {longest}.} one {# вызов, самый долгий {longest}; в сумме {total}.} few {# вызова, самый долгий {longest}; в сумме {total}.} many {# вызовов, самый долгий {longest}; в сумме {total}.} other {# вызова, самый долгий {longest}; в сумме {total}.}}
  p99: p99 для GET
  slowest: самый долгий GET
  peak: пик очереди
  thread: поток
  clients: часть клиентов
  chore: занят {name}
  answered: GET получил ответ
  waiting: GET ждёт дольше 1 мс
  queue: Очередь, симуляция
  queueUnit: ожидающие GET
  time: время, мс
  method: Что здесь настоящее
  real: >-
    Команды действительно выполнены в отдельной лаборатории, на хеше из {fields, number} полей. Время каждой — оценка по подсчитанной работе; GET занимает {get}.
  simulated: >-
    Очередь — симуляция: в течение {duration} равномерно приходит по {rate, number} GET в секунду, и они обслуживаются по порядку. Следующий вызов курсора приходит через {roundTrip} после ответа. Сеть в задержки не входит.
  percentile: >-
    99 GET из 100 не медленнее p99. На долгом отрезке одна остановка может пропасть из p99, но не из самого долгого GET.
  background: После UNLINK память освобождает другой поток; он не нарисован.

page/terminal:
  title: Терминал
  clients: Клиенты
  newClient: Открыть ещё один клиент
  disconnect: Отключить
  blocked: ждёт
  unread: новый вывод
  wayOut: 'Выйти из терминала: Esc, затем Tab'
  inputLabel: Команда для {client}
  placeholder: Команда
  send: Ввод
  previous: Предыдущая команда
  interrupt: Прервать
  welcome: 'Введите команду или вставьте пример целиком. Справка: HELP.'
  paused: 'Часы стоят: переведите их или введите :advance 5s.'
  howToWake: >-
    Записать туда может другой клиент; {touch, select, true {кнопка «Прервать» отменит} other {Ctrl+C прервёт}} ожидание.
  howToCancel: '{touch, select, true {Кнопка «Прервать»} other {Ctrl+C}} отменяет ожидание.'
  repeating: >-
    Выполнено {done, number} из {total, number}. {touch, select, true {Можно нажать «Прервать»} other {Прервать: Ctrl+C}}.
  running: >-
    Выполняется. {touch, select, true {Можно нажать «Прервать»} other {Прервать: Ctrl+C}}.
  cancelling: Прерывается…
  queued: ждёт очереди
  cancelled: Прервано.
  tooLate: 'Прервать не удалось: выполнение уже закончилось.'
  nothingToQuit: Лаборатория работает прямо на этой странице и остаётся открытой.
  warning: Внимание
  omitted: >-
    … не показано: ещё {count, plural, one {# строка} few {# строки} many {# строк} other {# строки}}
  unlisted: и ещё {count, number}
  search: поиск
  searchFailed: не найдено
  keys: |-
    Клавиши:
      Tab — дополнить · ↑ ↓ — история · Ctrl+R — поиск по истории
      Ctrl+C — прервать или скопировать выделенное · Ctrl+L — очистить
      Esc, затем Tab (или Shift+Tab) — выйти из терминала
  recorded: 'Ответ, записанный в примере:'
  subscribed: >-
    Ждём сообщений. Выйти из режима подписки: {touch, select, true {кнопка «Прервать»} other {Ctrl+C}}.
  monitoring: >-
    Видны все команды. Выйти из MONITOR: {touch, select, true {кнопка «Прервать»} other {Ctrl+C}}.
  reconnected: Соединение закрыто, вместо него открыто новое.

page/work:
  visiting: Этой работой с вами поделились. Ваша собственная не затронута.
  inDump: Файл {name} открыт отдельно от вашей работы.
  untouched: Ваша собственная работа не затронута.
  asSent: Отменить мои правки
  back: К моей работе
  link:
    damaged: >-
      Ссылка повреждена: возможно, её скопировали не целиком. Попросите её ещё раз или попросите файл.
    newer: Ссылка создана более новой версией kvlab. Сохраните её и откройте в свежей версии.
    too-large: 'Ссылка не открыта: в распакованном виде она больше {mib} МиБ. Попросите прислать файл.'
    missing: Этот адрес указывает на файл, которого нет в этом браузере. Откройте сам файл.
  file:
    damaged: 'Файл {name} не открыт: он повреждён или это не файл .kvlab в UTF-8.'
    newer: 'Файл {name} не открыт: он создан более новой версией kvlab.'
    too-large: 'Файл {name} не открыт: он больше {mib} МиБ.'
  stored:
    damaged: Сохранённая здесь работа повреждена.
    newer: Эту работу сохранила более новая версия kvlab.
    fatal: Сохранённую здесь работу не удаётся воспроизвести.
  keptAsItIs: Она оставлена как есть, а новая работа сохраняется рядом.
  downloadStored: Скачать её
  setAside: Отложить и снова сохранять
  refused: 'Браузер не даёт странице сохранить вашу работу или файл в ней: после перезагрузки она пропадёт.'
  exportAll: Экспортировать всё
  rivals:
    outdated: Эту работу продолжили в другой вкладке.
    tab: Здесь работали и в другой вкладке. Обе версии сохранены.
    import: Импорт принёс другую версию этой работы. Обе сохранены.
  openRival: Открыть другую версию
  imported: 'Файл {name} импортирован вместе с ответами и прогрессом. Новых версий работы: {added, number}.'
  behind: 'Из них лежат в «Сохранённом» рядом с вашими прежними: {count, number}.'
  notImported: 'Файл {name} не импортирован, ничего не изменилось: {why}.'
  imports:
    damaged: он повреждён, обрезан или записан не в UTF-8
    newer: он создан более новой версией kvlab
    too-large: он больше {gib} ГиБ
  notExported: 'Сохранённых записей, которые не читаются и не попали в экспорт: {count, number}.'

# By command. The English is `summary` in the command's spec, and HELP shows it.
page/summaries:
  GET: Строка, записанная под ключом, или nil.
  ASKING: В кластере разрешает следующей команде слот, который ещё переезжает на этот узел.
  READONLY: В кластере разрешает этому соединению читать с реплики.
  READWRITE: Отменяет READONLY.
  CLUSTER KEYSLOT: >-
    Слот, один из 16 384, в который попадает ключ с таким именем. Если есть '{'хеш-тег'}', считается только он.
  CLUSTER COUNTKEYSINSLOT: Сколько ключей в слоте.
  CLUSTER GETKEYSINSLOT: Ключи слота, не больше указанного числа.
  CLUSTER INFO: Работает ли кластер и сколько в нём узлов и слотов.
  CLUSTER MYID: Идентификатор этого узла.
  CLUSTER NODES: 'По строке на узел: адрес, роль и слоты.'
  CLUSTER SLOTS: Диапазоны слотов и узлы, которые их обслуживают.
  CLUSTER SHARDS: Шарды с их слотами и узлами.
  CLUSTER HELP: Список подкоманд.
  MGET: Строки нескольких ключей; nil для каждого ключа, в котором строки нет.
  STRLEN: Длина строки в байтах.
  DIGEST: '64-битный хеш XXH3 строки: его передают в IFDEQ или IFDNE вместо длинного значения.'
  SET: Записывает под ключ строку на место прежнего значения.
  SETNX: Записывает ключ, только если его ещё нет.
  SETEX: Записывает ключ со сроком жизни в секундах.
  PSETEX: Записывает ключ со сроком жизни в миллисекундах.
  GETSET: Записывает ключ и возвращает его прежнюю строку.
  MSET: Записывает несколько ключей за один шаг.
  MSETNX: Записывает несколько ключей, только если нет ни одного из них.
  MSETEX: 'Записывает несколько ключей с общим сроком жизни: все или ни одного.'
  GETEX: Читает строку и задаёт или снимает её срок жизни.
  GETDEL: Читает строку и удаляет её ключ.
  DELEX: >-
    Удаляет ключ, если строка совпадает (или не совпадает) с ожидаемой: так безопасно снимают блокировку.
  APPEND: Дописывает байты в конец строки и возвращает новую длину.
  SETRANGE: Перезаписывает часть строки, дополняя её до смещения нулевыми байтами.
  GETRANGE: Байты строки между двумя смещениями, включая оба.
  SUBSTR: Старое имя GETRANGE.
  INCR: Прибавляет к счётчику 1; отсутствующий ключ считается нулём.
  DECR: Вычитает из счётчика 1; отсутствующий ключ считается нулём.
  INCRBY: Прибавляет к счётчику целое число.
  DECRBY: Вычитает из счётчика целое число.
  INCRBYFLOAT: Прибавляет дробное число и хранит сумму как текст, до 17 знаков после точки.
  INCREX: Увеличивает счётчик в заданных границах и ставит срок жизни; возвращает значение и прибавку.
  LCS: Наибольшая общая подпоследовательность двух строк, её длина или положение её частей.
  GETBIT: Один бит строки; за её концом все биты равны 0.
  SETBIT: Ставит или сбрасывает бит, удлиняя строку до него, и возвращает прежний бит.
  BITCOUNT: Сколько единичных битов в строке или в её части.
  BITPOS: Смещение первого единичного или нулевого бита; -1, если такого нет.
  BITOP: Выполняет побитовую операцию над строками и сохраняет результат.
  BITFIELD: Читает, записывает и увеличивает целые шириной до 64 бит по любому битовому смещению.
  BITFIELD_RO: BITFIELD, в котором разрешён только GET.
  HGET: Значение одного поля хеша.
  HEXISTS: Есть ли в хеше такое поле.
  HSTRLEN: Длина значения поля в байтах.
  HLEN: Сколько полей в хеше, считая истёкшие, но ещё не освобождённые.
  HMGET: Значения нескольких полей хеша.
  HGETALL: Все поля хеша со значениями, одним ответом.
  HKEYS: Имена всех полей хеша.
  HVALS: Значения всех полей хеша.
  HSCAN: Очередная порция полей хеша и курсор для продолжения. Listpack приходит целиком.
  HRANDFIELD: Случайные поля хеша; при отрицательном количестве возможны повторы.
  HSET: Записывает поля хеша и возвращает число новых.
  HMSET: Записывает поля хеша.
  HSETNX: Записывает поле хеша, только если его ещё нет.
  HDEL: Удаляет поля хеша и возвращает число удалённых.
  HINCRBY: Прибавляет к полю целое число; отсутствующее поле считается нулём.
  HINCRBYFLOAT: Прибавляет к полю дробное число; отсутствующее поле считается нулём.
  HEXPIRE: Задаёт полям хеша срок жизни в секундах.
  HPEXPIRE: Задаёт полям хеша срок жизни в миллисекундах.
  HEXPIREAT: 'Задаёт полям хеша момент истечения: время Unix в секундах.'
  HPEXPIREAT: 'Задаёт полям хеша момент истечения: время Unix в миллисекундах.'
  HTTL: Сколько секунд осталось каждому полю; -1 — срока нет, -2 — нет поля.
  HPTTL: Сколько миллисекунд осталось каждому полю; -1 — срока нет, -2 — нет поля.
  HEXPIRETIME: 'Момент истечения каждого поля: время Unix в секундах.'
  HPEXPIRETIME: 'Момент истечения каждого поля: время Unix в миллисекундах.'
  HPERSIST: Снимает с полей срок жизни.
  HGETDEL: Возвращает значения полей и удаляет эти поля.
  HGETEX: Возвращает значения полей; может задать или снять их срок жизни.
  HSETEX: Записывает поля сразу со сроком жизни; с FNX — если нет ни одного, с FXX — если есть все.
  LPUSH: Добавляет элементы в начало списка, один за другим.
  RPUSH: Добавляет элементы в конец списка.
  LPUSHX: Как LPUSH, но новый список не создаёт.
  RPUSHX: Как RPUSH, но новый список не создаёт.
  LPOP: Забирает элементы из начала списка.
  RPOP: Забирает элементы с конца списка.
  BLPOP: Забирает первый элемент первого непустого списка, а если все пусты — ждёт.
  BRPOP: Забирает последний элемент первого непустого списка, а если все пусты — ждёт.
  LMPOP: Забирает элементы с одного края первого непустого списка.
  BLMPOP: Как LMPOP, но ждёт, пока все списки пусты.
  LMOVE: За один шаг переносит элемент с края одного списка на край другого.
  BLMOVE: Как LMOVE, но ждёт, пока исходный список пуст.
  RPOPLPUSH: Переносит последний элемент одного списка в начало другого.
  BRPOPLPUSH: Как RPOPLPUSH, но ждёт, пока исходный список пуст.
  LLEN: Сколько элементов в списке.
  LINDEX: Элемент по индексу; отрицательный индекс отсчитывается с конца.
  LRANGE: Элементы между двумя индексами, включая оба.
  LPOS: Ищет элемент в списке и сообщает его позицию.
  LSET: Заменяет элемент по индексу.
  LINSERT: Ищет опорный элемент от начала списка и вставляет новый рядом с ним.
  LREM: >-
    Удаляет заданное число вхождений элемента: с начала, при отрицательном числе — с конца, при 0 — все.
  LTRIM: Оставляет элементы между двумя индексами, остальные удаляет.
  SCARD: Сколько элементов в множестве.
  SISMEMBER: Входит ли элемент в множество.
  SMISMEMBER: 'Для каждого из элементов: входит ли он в множество.'
  SMEMBERS: Все элементы множества, одним ответом.
  SRANDMEMBER: Случайные элементы множества; при отрицательном количестве возможны повторы.
  SSCAN: Очередная порция элементов и курсор для продолжения. Компактное множество приходит целиком.
  SADD: Добавляет элементы в множество и возвращает число новых.
  SREM: Удаляет элементы из множества и возвращает число удалённых.
  SMOVE: Переносит элемент из одного множества в другое.
  SPOP: Забирает из множества случайные элементы.
  SUNION: Элементы, которые есть хотя бы в одном из множеств.
  SUNIONSTORE: Сохраняет элементы, которые есть хотя бы в одном из множеств.
  SDIFF: Элементы первого множества, которых нет в остальных.
  SDIFFSTORE: Сохраняет элементы первого множества, которых нет в остальных.
  SINTER: Элементы, общие для всех множеств.
  SINTERSTORE: Сохраняет элементы, общие для всех множеств.
  SINTERCARD: Считает элементы, общие для всех множеств; дойдя до LIMIT, останавливается.
  ZADD: Добавляет элементы с весами в упорядоченное множество или меняет веса имеющихся.
  ZINCRBY: Прибавляет число к весу элемента; вес отсутствующего считается нулём.
  ZREM: Удаляет элементы из упорядоченного множества и возвращает число удалённых.
  ZREMRANGEBYRANK: Удаляет элементы между двумя позициями.
  ZREMRANGEBYSCORE: Удаляет элементы между двумя весами.
  ZREMRANGEBYLEX: Удаляет элементы между двумя строками, когда все веса равны.
  ZCARD: Сколько элементов в упорядоченном множестве.
  ZSCORE: Вес одного элемента.
  ZMSCORE: Веса нескольких элементов; nil для отсутствующих.
  ZRANK: Позиция элемента, считая с 0 от наименьшего веса.
  ZREVRANK: Позиция элемента, считая с 0 от наибольшего веса.
  ZCOUNT: Сколько элементов лежит между двумя весами.
  ZLEXCOUNT: Сколько элементов лежит между двумя строками, когда все веса равны.
  ZSCAN: Очередная порция элементов с весами; обход начинается и кончается курсором 0.
  ZRANDMEMBER: Случайные элементы; при отрицательном количестве возможны повторы.
  ZRANGE: Элементы между двумя позициями, весами или строками, по порядку.
  ZREVRANGE: Элементы между двумя позициями, по убыванию веса.
  ZRANGEBYSCORE: Элементы между двумя весами, по возрастанию.
  ZREVRANGEBYSCORE: Элементы между двумя весами, по убыванию.
  ZRANGEBYLEX: Элементы между двумя строками, когда все веса равны.
  ZREVRANGEBYLEX: Элементы между двумя строками в обратном порядке, когда все веса равны.
  ZRANGESTORE: Копирует диапазон упорядоченного множества в другой ключ.
  ZPOPMIN: Забирает элементы с наименьшими весами.
  ZPOPMAX: Забирает элементы с наибольшими весами.
  BZPOPMIN: Забирает элемент с наименьшим весом из первого непустого ключа или ждёт его.
  BZPOPMAX: Забирает элемент с наибольшим весом из первого непустого ключа или ждёт его.
  ZMPOP: Забирает элементы с одного края первого непустого ключа.
  BZMPOP: Забирает элементы с одного края первого непустого ключа или ждёт их.
  ZUNION: Элементы, которые есть хотя бы в одном из ключей, с объединёнными весами.
  ZUNIONSTORE: Сохраняет элементы, которые есть хотя бы в одном из ключей, объединяя веса.
  ZINTER: Элементы, общие для всех ключей, с объединёнными весами.
  ZINTERSTORE: Сохраняет элементы, общие для всех ключей, объединяя веса.
  ZINTERCARD: Считает элементы, общие для всех ключей; дойдя до LIMIT, останавливается.
  ZDIFF: Элементы первого ключа, которых нет в остальных.
  ZDIFFSTORE: Сохраняет элементы первого ключа, которых нет в остальных.
  PFADD: Учитывает элементы в HyperLogLog; возвращает 1, если оценка могла измениться.
  PFCOUNT: Оценивает число различных элементов, учтённых в одном или нескольких HyperLogLog.
  PFMERGE: Добавляет в HyperLogLog всё, что учтено в других.
  PFDEBUG: Показывает регистры, серии или представление HyperLogLog либо делает его плотным.
  PFSELFTEST: Проверяет, что оба представления HyperLogLog согласованы, а погрешность в норме.
  GEOADD: Добавляет места в упорядоченное множество; координаты каждого упакованы в вес.
  GEOPOS: Долгота и широта мест с той точностью, какую сохранил вес.
  GEOHASH: Координаты мест в виде стандартных геохешей.
  GEODIST: Расстояние между двумя местами, если считать Землю шаром.
  GEOSEARCH: Места внутри круга или прямоугольника.
  GEOSEARCHSTORE: Сохраняет места из круга или прямоугольника; вес — координаты или расстояние.
  GEORADIUS: Возвращает или сохраняет места в заданном радиусе от точки.
  GEORADIUS_RO: Места в заданном радиусе от точки.
  GEORADIUSBYMEMBER: Возвращает или сохраняет места в заданном радиусе от другого места.
  GEORADIUSBYMEMBER_RO: Места в заданном радиусе от другого места.
  XADD: Дописывает запись в поток и может отсечь самые старые.
  XSETID: Задаёт последний выданный идентификатор потока и его счётчики.
  XLEN: Сколько записей в потоке.
  XRANGE: Записи потока между двумя идентификаторами, от старых к новым.
  XREVRANGE: Записи потока между двумя идентификаторами, от новых к старым.
  XREAD: Записи после идентификатора из одного или нескольких потоков; умеет ждать новых.
  XREADGROUP: Выдаёт потребителю записи, которых группа ещё не получала, или снова его неподтверждённые.
  XTRIM: Удаляет самые старые записи потока; с ~ — только целыми узлами.
  XDEL: Помечает записи удалёнными; память освободится, когда опустеет весь узел.
  XDELEX: Удаляет записи; можно выбрать, как быть с теми, что ещё нужны группам.
  XACKDEL: За один шаг подтверждает записи для группы и удаляет их.
  XGROUP CREATE: Создаёт группу потребителей, которая начнёт чтение после идентификатора.
  XGROUP SETID: 'Переставляет группу: она продолжит чтение после идентификатора.'
  XGROUP DESTROY: Удаляет группу с её потребителями и списком неподтверждённых записей.
  XGROUP CREATECONSUMER: Добавляет потребителя в группу до его первого чтения.
  XGROUP DELCONSUMER: Удаляет потребителя и забывает его неподтверждённые записи.
  XGROUP HELP: Перечисляет подкоманды.
  XACK: 'Подтверждает обработку: убирает записи из списка неподтверждённых.'
  XNACK: 'Возвращает неподтверждённые записи группе: их сразу может забрать любой потребитель.'
  XPENDING: 'Что группа выдала, но не получила подтверждения: сводка или каждая запись.'
  XCLAIM: Передаёт другому потребителю записи, которые достаточно долго не подтверждены.
  XAUTOCLAIM: Обходит неподтверждённые записи курсором и забирает те, что ждут достаточно долго.
  XINFO STREAM: Счётчики и устройство потока; с FULL — ещё записи и группы.
  XINFO GROUPS: 'Группы потока: где каждая находится и насколько отстаёт.'
  XINFO CONSUMERS: 'Потребители группы: сколько у каждого неподтверждённых записей и как давно он молчит.'
  XINFO HELP: Перечисляет подкоманды.
  XCFGSET: Задаёт, как долго и сколько сообщений каждого производителя помнит поток.
  XIDMPRECORD: Связывает имеющуюся запись с сообщением производителя, как IDMP в XADD.
  DEL: Удаляет ключи и освобождает их значения до ответа.
  UNLINK: Удаляет ключи, а большие значения освобождает в фоновом потоке.
  EXISTS: Сколько из этих ключей существует.
  TOUCH: Отмечает обращение к ключам и считает существующие.
  TYPE: Тип значения в ключе.
  EXPIRE: Задаёт ключу срок жизни в секундах.
  PEXPIRE: Задаёт ключу срок жизни в миллисекундах.
  EXPIREAT: 'Задаёт ключу момент истечения: время Unix в секундах.'
  PEXPIREAT: 'Задаёт ключу момент истечения: время Unix в миллисекундах.'
  PERSIST: Снимает с ключа срок жизни.
  TTL: Сколько секунд осталось ключу; -1 — срока нет, -2 — нет ключа.
  PTTL: Сколько миллисекунд осталось ключу; -1 — срока нет, -2 — нет ключа.
  EXPIRETIME: 'Момент истечения ключа: время Unix в секундах.'
  PEXPIRETIME: 'Момент истечения ключа: время Unix в миллисекундах.'
  KEYS: Все ключи, подходящие под шаблон. Обходит всю базу.
  SCAN: Очередная порция ключей и курсор для продолжения; обход начинается и кончается нулём.
  RANDOMKEY: Один случайный ключ.
  OBJECT ENCODING: Структура, в которой сейчас хранится значение ключа.
  OBJECT IDLETIME: Сколько секунд прошло с последнего обращения к ключу.
  OBJECT REFCOUNT: Сколько есть ссылок на значение ключа.
  OBJECT FREQ: Частота обращений к ключу по логарифмической шкале. Нужна политика вытеснения LFU.
  OBJECT HELP: Перечисляет подкоманды.
  RENAME: Переименовывает ключ, сохраняя срок жизни; прежний ключ с этим именем удаляется.
  RENAMENX: Переименовывает ключ, только если новое имя свободно.
  DUMP: Значение ключа в том виде, который принимает RESTORE здесь или на настоящем сервере.
  RESTORE: Создаёт ключ из результата DUMP. Для сортированного множества это O(N log N).
  COPY: Копирует в другой ключ значение, в том же представлении, и срок жизни.
  MOVE: Переносит ключ в другую базу, если там нет одноимённого.
  SORT: Сортирует список или множество по элементам или по другим ключам; может сохранить результат.
  SORT_RO: SORT без STORE, поэтому считается чтением.
  MULTI: 'Открывает транзакцию: следующие команды копятся в очереди до EXEC.'
  EXEC: >-
    Выполняет очередь подряд, если ключи из WATCH не менялись. Стоит столько же, сколько все её команды.
  DISCARD: Отбрасывает очередь команд и прекращает следить за ключами.
  WATCH: 'Следит за ключами: если один из них изменится, ближайший EXEC ничего не выполнит.'
  UNWATCH: Прекращает следить за всеми ключами.
  SUBSCRIBE: Подписывает на всё, что с этого момента публикуют в каналах.
  PSUBSCRIBE: Подписывает на все каналы, подходящие под шаблон.
  SSUBSCRIBE: Подписывает на то, что SPUBLISH отправляет в каналы шарда.
  UNSUBSCRIBE: Отписывает от этих каналов или от всех.
  PUNSUBSCRIBE: Отписывает от этих шаблонов или от всех.
  SUNSUBSCRIBE: Отписывает от этих каналов шарда или от всех.
  PUBLISH: Отправляет сообщение тем, кто слушает сейчас, и возвращает их число. Ничего не сохраняется.
  SPUBLISH: Отправляет сообщение в канал, который в кластере живёт только на одном шарде.
  PUBSUB CHANNELS: Каналы, у которых есть подписчики.
  PUBSUB SHARDCHANNELS: Каналы шарда, у которых есть подписчики.
  PUBSUB NUMSUB: Сколько клиентов подписано на каждый из каналов по имени.
  PUBSUB SHARDNUMSUB: Сколько клиентов подписано на каждый из каналов шарда.
  PUBSUB NUMPAT: На сколько разных шаблонов есть подписка.
  PUBSUB HELP: Перечисляет подкоманды.
  EVAL: Выполняет скрипт на Lua; другие команды в это время ждут.
  EVAL_RO: Выполняет скрипт на Lua, которому разрешено только читать.
  EVALSHA: Выполняет скрипт из кеша по его SHA-1.
  EVALSHA_RO: Выполняет скрипт из кеша, разрешая ему только читать.
  FCALL: Вызывает функцию загруженной библиотеки.
  FCALL_RO: Вызывает функцию, объявленную с флагом no-writes.
  SCRIPT LOAD: Компилирует скрипт на Lua, кладёт его в кеш и возвращает SHA-1.
  SCRIPT EXISTS: Какие из этих скриптов есть в кеше.
  SCRIPT FLUSH: Очищает кеш скриптов.
  SCRIPT KILL: 'Здесь останавливать нечего: слишком долгий скрипт сам завершается ошибкой.'
  SCRIPT HELP: Перечисляет подкоманды.
  FUNCTION LOAD: 'Загружает библиотеку функций на Lua; её первая строка — #!lua name=…'
  FUNCTION DELETE: Удаляет библиотеку вместе с функциями.
  FUNCTION FLUSH: Удаляет все библиотеки.
  FUNCTION LIST: Библиотеки и их функции.
  FUNCTION STATS: Сколько загружено библиотек и функций.
  FUNCTION DUMP: >-
    Все библиотеки в том виде, который принимает FUNCTION RESTORE здесь или на настоящем сервере.
  FUNCTION RESTORE: 'Загружает библиотеки из результата FUNCTION DUMP: либо все, либо ни одной.'
  FUNCTION KILL: 'Здесь останавливать нечего: слишком долгий скрипт сам завершается ошибкой.'
  FUNCTION HELP: Перечисляет подкоманды.
  PING: Отвечает PONG или переданным сообщением.
  ECHO: Возвращает переданное сообщение.
  SELECT: Переключает соединение на другую нумерованную базу; по умолчанию их 16.
  AUTH: Входит от имени пользователя, а с одним паролем — от имени пользователя default.
  HELLO: Выбирает версию протокола, 2 или 3, и описывает сервер.
  RESET: Возвращает соединение в исходное состояние.
  QUIT: Просит сервер закрыть соединение.
  CLIENT ID: Номер этого соединения; повторно он не выдаётся.
  CLIENT GETNAME: Имя этого соединения, если оно задано.
  CLIENT SETNAME: Даёт соединению имя для CLIENT LIST и журнала медленных команд.
  CLIENT SETINFO: Сообщает, какая клиентская библиотека работает через это соединение.
  CLIENT NO-TOUCH: Запрещает командам этого соединения сбрасывать время простоя ключей.
  CLIENT NO-EVICT: Защищает соединение от отключения, когда клиенты занимают слишком много памяти.
  CLIENT REPLY: Включает или выключает ответы либо пропускает один следующий.
  CLIENT HELP: Перечисляет подкоманды.
  CLIENT INFO: Строка этого соединения из CLIENT LIST.
  CLIENT LIST: По строке о каждом соединении.
  CLIENT KILL: Закрывает соединение с заданного адреса или все, что подходят под фильтры.
  CLIENT UNBLOCK: 'Прерывает ожидание другого соединения: как по тайм-ауту или с ошибкой.'
  CLIENT PAUSE: Задерживает команды всех клиентов, или только запись, на заданное число миллисекунд.
  CLIENT UNPAUSE: Досрочно снимает паузу записи.
  COMMAND: Число аргументов, флаги и позиции ключей всех команд.
  COMMAND INFO: Число аргументов, флаги и позиции ключей этих команд.
  COMMAND DOCS: Описание, сложность и аргументы этих команд.
  COMMAND COUNT: Сколько всего команд.
  COMMAND LIST: 'Имена команд и подкоманд: всех или по фильтру.'
  COMMAND GETKEYS: Какие аргументы команды являются ключами.
  COMMAND GETKEYSANDFLAGS: Какие аргументы команды являются ключами и что она делает с каждым.
  COMMAND HELP: Перечисляет подкоманды.
  CONFIG GET: Настройки, имена которых подходят под шаблоны, и их значения.
  CONFIG SET: 'Меняет настройки: все сразу или, если одна отклонена, ни одной.'
  CONFIG REWRITE: Сохранила бы настройки в файл конфигурации, но kvlab работает без него.
  CONFIG RESETSTAT: Обнуляет счётчики INFO.
  CONFIG HELP: Перечисляет подкоманды.
  DBSIZE: Сколько ключей в базе, считая истёкшие, но ещё не освобождённые.
  FLUSHDB: Удаляет все ключи текущей базы.
  FLUSHALL: Удаляет все ключи во всех базах.
  SAVE: Записывает снимок на диск лаборатории. Остальные клиенты в это время ждут.
  SHUTDOWN: >-
    Завершает `kvlab serve` или консоль. Если заданы точки сохранения или указано SAVE, сначала пишет снимок.
  BGSAVE: Запускает запись снимка в фоне. В лаборатории она не занимает времени.
  BGREWRITEAOF: Запускает замену журнала AOF снимком данных. В лаборатории она не занимает времени.
  LASTSAVE: Unix-время последнего снимка или запуска сервера.
  ROLE: Сообщает, основной это сервер или реплика и как далеко реплика продвинулась.
  WAIT: Ждёт, пока записи этого клиента дойдут до заданного числа реплик, и сообщает, до скольких дошли.
  WAITAOF: 'Ждёт, пока записи этого клиента окажутся на диске: в журнале здесь и на заданном числе реплик.'
  SWAPDB: Меняет местами содержимое двух баз, сразу для всех соединений.
  DEBUG: Инструменты для тестов; их список даёт DEBUG HELP.
  DEBUG SET-ACTIVE-EXPIRE: Выключает или включает фоновый цикл, который освобождает истёкшие ключи.
  DEBUG SLEEP: 'Останавливает сервер: его часы уходят вперёд, а настоящее время не тратится.'
  DEBUG LOG: Писала бы в журнал сервера, но kvlab его не ведёт.
  DEBUG OBJECT: Представление ключа, его длина в дампе и время простоя, даже если ключ истёк.
  DEBUG DIGEST: Отпечаток всех данных; на тех же данных совпадает с отпечатком настоящего сервера.
  DEBUG DIGEST-VALUE: Отпечаток значения каждого ключа, даже если ключ истёк.
  DEBUG RELOAD: >-
    Сохраняет снимок и загружает его обратно; уменьшившиеся ключи снова становятся компактными.
  DEBUG HELP: Перечисляет подкоманды.
  INFO: Показатели сервера. Память смоделирована, а время оценено для настоящего сервера.
  MEMORY USAGE: Сколько байт занимают ключ и значение, по модели 64-битного сервера.
  MEMORY STATS: Из чего складывается смоделированная память всего сервера.
  MEMORY PURGE: Вернула бы системе свободные страницы, но в модели их нет.
  MEMORY HELP: Перечисляет подкоманды.
  TIME: 'Часы сервера: секунды с 1970 года и микросекунды.'
  MONITOR: С этого момента показывает соединению каждую команду, которую выполняет сервер.
  SLOWLOG GET: Последние медленные команды. Их время — оценка для настоящего сервера.
  SLOWLOG LEN: Сколько записей в журнале медленных команд.
  SLOWLOG RESET: Очищает журнал медленных команд.
  SLOWLOG HELP: Перечисляет подкоманды.
  LATENCY LATEST: Последняя и худшая задержка каждого вида, достигшая latency-monitor-threshold, по оценке.
  LATENCY HISTORY: Время и оценка длительности последних 160 задержек одного вида.
  LATENCY GRAPH: Недавние задержки одного вида в виде текстовых полос.
  LATENCY DOCTOR: Словами подводит итог задержкам.
  LATENCY RESET: Забывает задержки некоторых видов или всех.
  LATENCY HISTOGRAM: Для каждой команды — сколько вызовов уложилось в 1, 2, 4… микросекунды, по оценке.
  LATENCY HELP: Перечисляет подкоманды.
  HOTKEYS START: Начинает искать ключи, на которые уходит больше всего оценочного времени сервера или трафика.
  HOTKEYS STOP: Прекращает поиск горячих ключей и сохраняет найденное.
  HOTKEYS RESET: Забывает найденные горячие ключи.
  HOTKEYS GET: Самые горячие ключи. Их время — оценка для настоящего сервера.
  HOTKEYS HELP: Перечисляет подкоманды.
  MODULE LIST: Загруженные модули. В лаборатории их нет.
  MODULE LOAD: Отклоняется, как на сервере, где менять модули запрещено.
  MODULE LOADEX: Отклоняется, как на сервере, где менять модули запрещено.
  MODULE UNLOAD: Отклоняется, как на сервере, где менять модули запрещено.
  MODULE HELP: Перечисляет подкоманды.
  :advance: Переводит часы (90s, 1h30m, 250ms, 2d); сроки жизни и тайм-ауты истекают по порядку.
  :client: Отправляет следующие строки через другое соединение.
  :disconnect: Обрывает клиент на месте, как если бы он упал.
  :repeat: Выполняет команду много раз и печатает одну сводку; $i считает с 1.
  :reset: Начинает с пустой лаборатории.
  :bigkeys: Самый длинный ключ каждого типа, как в redis-cli --bigkeys.
  :crash: >-
    Отключает питание: сервер поднимается с тем, что успело попасть на диск, а потерянные записи перечисляются.
  :replica: >-
    Подключает реплику, которая получает каждое изменение с такой задержкой, или меняет задержку. Учебная модель.
  :failover: Основной сервер умирает, и его место занимает реплика, без записей, которые до неё не дошли.
  :cluster: Собирает кластер из стольких основных узлов (n1, n2 и так далее) и делит слоты поровну. Учебная модель.
  :nodes: 'Создаёт столько независимых серверов: n1, n2 и так далее.'
  :node: Отправляет следующие строки на этот узел, например n2 или replica.
  :stop: Останавливает узел до :start.
  :start: Запускает остановленный узел с его диска.
  :partition: Отрезает узел от других узлов до :heal. Клиенты его по-прежнему видят.
  :heal: Восстанавливает связь. Основной сервер, который за это время заменили, становится репликой.
  :skew: 'Сдвигает часы одного узла: 30s вперёд или -30s назад.'
  :migrate: Переносит слот кластера на этот узел или пока только столько его ключей.
  :fault: Заставляет запросы падать или ждать, например :fault command GET times 1 delay 400ms. :fault off убирает все сбои.
  KVLAB: 'В Redis такой команды нет: выполняет директиву, например KVLAB :advance 5m, для теста на любом языке.'
  MIGRATE: Переносит ключи на другой узел лаборатории. Пока они не дошли, сервер больше ничего не делает.
  RESTORE-ASKING: RESTORE в слот, который ещё переезжает на этот узел. Её отправляет MIGRATE.
  CLUSTER SETSLOT: Помечает слот как переезжающий с узла на узел или отдаёт его новому владельцу.
  CLUSTER MYSHARDID: Идентификатор шарда, общий у основного узла и его реплики.
  CLUSTER REPLICAS: Строки CLUSTER NODES для реплик основного узла.
  CLUSTER SLAVES: Строки CLUSTER NODES для реплик основного узла.
  CLUSTER COUNT-FAILURE-REPORTS: Сколько других основных узлов считают этот узел отказавшим.
  CLUSTER FAILOVER: 'Отправляется реплике: она догоняет основной узел, и они меняются ролями.'
  :memkeys: Самый большой по памяти ключ каждого типа, как в redis-cli --memkeys.
  CLIENT TRACKING: Просит сервер сообщать об изменении прочитанных ключей, чтобы соединение могло их кешировать.
  CLIENT CACHING: В режиме OPTIN включает отслеживание ключей следующей команды, в режиме OPTOUT — отключает.
  CLIENT GETREDIR: 'Номер соединения, которому идут уведомления об устаревших ключах: 0 — этому же, -1 — отслеживания нет.'
  CLIENT TRACKINGINFO: Режим отслеживания ключей у этого соединения, его перенаправление и префиксы.
  ACL SETUSER: 'Создаёт или меняет пользователя: его пароли и доступные ему команды, ключи и каналы.'
  ACL GETUSER: Флаги, хеши паролей и правила пользователя.
  ACL DELUSER: Удаляет пользователей и закрывает их соединения.
  ACL LIST: Каждый пользователь со своими правилами, в виде строки файла конфигурации.
  ACL USERS: Имена всех пользователей.
  ACL WHOAMI: Имя пользователя этого соединения.
  ACL GENPASS: Пароль из случайных шестнадцатеричных цифр. В kvlab он определяется зерном генератора и не секретен.
  ACL LOAD: Заменила бы пользователей теми, что записаны в файле ACL, но kvlab работает без него.
  ACL SAVE: Записала бы пользователей в файл ACL, но kvlab работает без него.
  ACL HELP: Перечисляет подкоманды.
  ACL CAT: Категории, которые можно указывать в правилах, или команды одной из них.
  ACL DRYRUN: Сообщает, разрешена ли пользователю команда, а если нет — почему. Ничего не выполняет.
  ACL LOG: Последние отклонённые команды и неудачные попытки входа; RESET очищает журнал.
  :as: Дальше отвечает как redis-7.0, redis-7.2, redis-7.4, redis-8.8 или valkey-9.1. Данные сохраняются.
  :deny: 'Делает неизвестными именно эти команды, как облачный провайдер: KEYS, CONFIG, CLIENT|KILL.'
  DELIFEQ: Удаляет ключ, если в нём ожидаемая строка. Так безопасно снимают блокировку.
  SCRIPT SHOW: Исходный текст скрипта из кэша.
  CLIENT CAPA: 'Сообщает, что умеет клиент: REDIRECT значит, что он следует перенаправлению с реплики.'
  CLIENT IMPORT-SOURCE: Открыла бы соединению истёкшие ключи в режиме импорта, которого в лаборатории нет.
  COMMANDLOG GET: Последние команды, которые выполнялись долго либо имели большой запрос или ответ.
  COMMANDLOG LEN: Сколько команд в одном из журналов.
  COMMANDLOG RESET: Очищает один из журналов.
  COMMANDLOG HELP: Перечисляет подкоманды.

engine/diagnostics:
  value-as-comment: "''{subject}'' считается комментарием: если это значение, возьмите его в кавычки"
  curly-quotes: типографские кавычки для Redis — часть значения; используйте "прямые"
  trailing-semicolon: "';' в конце команды не нужна: она станет частью последнего аргумента"
  quoted-variable: внутри кавычек {subject} не подставляется
  comment-as-value: "''{subject}'' отправляется как значение, хотя похоже на начало комментария: комментарий пишите после ' # ', а значение — в кавычках"
  backslash-as-value: "\\ отправляется как значение: на следующей строке нет аргументов"
  unfinished-line: текст кончается на \, а следующей строки нет
  command-as-arguments: 'эта строка прочитана как продолжение команды выше, хотя {subject} — тоже команда: возьмите слово в кавычки или уберите отступ'
  indented-command: '{subject} выполняется как команда, хотя стоит с отступом под другой: если это аргумент, возьмите его в кавычки'
  diverted-reply: "команда выполняется, а то, что стоит после ''{subject}'', — нет: для этого нужна оболочка"
  shell-call: "этот вызов redis-cli не выполняется: для ''{subject}'' нужны настоящая оболочка, файл или сервер"
  foreign-line: "эта строка и её вывод пропущены: ''{subject}'' — приглашение другой программы"
  unknown-prompt: "строка не выполняется: приглашение ''{subject}'' kvlab не знает; подойдёт '> '"
  above-first-prompt: "''{subject}'' и остальной текст выше первого приглашения не выполняются"
  unprompted-command: '{subject} не выполняется: в других строках есть приглашение, поэтому строка без него считается выводом'
  unclosed-quote: кавычка {subject} не закрыта
  text-after-quote: после закрывающей кавычки нужен пробел, а не ''{subject}''
  unclosed-heredoc: нет строки ''{subject}'', которая закрывает этот текст
  bad-count: "''{subject}'' не подходит как число повторов: нужно целое, от 1"
  too-many-repeats: 'слишком много повторов: {subject} при пределе 10 000 000'
  unknown-directive: директивы {subject} нет; их список покажет HELP @directive
  directive-arguments: 'эта директива пишется так: {subject}'
  bad-duration: "''{subject}'' — не длительность: нужно число с ms, s, m, h или d, как 90s или 1h30m"
  bad-client-name: "''{subject}'' не подходит как имя клиента: можно до 64 букв, цифр и - _ . :"
  unknown-client: клиента по имени ''{subject}'' нет
  too-many-clients: "для клиента ''{subject}'' нет места: предел — 10 000 клиентов"
  clock-limit: часы нельзя перевести дальше 9999 года
  no-replica: 'реплики нет, переключаться не на что: сначала подключите её, например :replica lag 200ms'
  other-databases: в кластере есть только база 0, а база {subject} выбрана или содержит ключи
  waits-for-ever: 'команда {subject} ждала бы вечно: тайм-аута нет, и ни одна из следующих строк её не разбудит'
  script-too-long: скрипт больше предела в 64 МБ
  too-many-words: в строке больше 5 000 000 слов
  too-much-output: 'выполнение остановлено: его шаги заняли больше 128 МБ'
  out-of-memory: у kvlab нет памяти ещё на одну копию данных
  resp-cut-off: RESP обрывается внутри этой команды, и она не выполняется
  resp-header: "RESP повреждён: ''{subject}'' стоит на месте числа слов (как *3) или длины (как $5); эта и следующие команды не выполняются"
  resp-length: 'RESP повреждён: длина значения в байтах — не {subject}; эта и следующие команды не выполняются'
  resp-line-ends: похоже, в этом RESP изменены переводы строк, а с ними и многострочное значение длины {subject}; эта и следующие команды не выполняются. Передайте исходный файл в kvlab run
  resp-stray-length: "''{subject}'' — длина значения в RESP вне какой-либо команды: текст повреждён или лишён начала и дальше не выполняется"
  snapshot-as-script: 'это не команды, а снимок RDB или AOF, который с него начинается: снимок открывает kvlab run --load FILE; если за ним идут команды, сначала загрузите файл на сервере и выполните SAVE'
  manifest: 'это не команды, а манифест папки AOF: укажите файлы из его списка, например kvlab run --load BASE.rdb INCR.aof'
  unknown-command: команды {subject} нет
  unknown-subcommand: подкоманды {subject} нет
  wrong-arity: 'неверное число аргументов; синтаксис: {subject}'
  not-implemented: '{subject} — команда Redis, которая в kvlab не реализована'
  other-version: 'В {server} нет {subject}: это появилось в {since}.'
  denied-command: 'Команда {subject} здесь запрещена, как у облачного провайдера.'
  unknown-server: >-
    Сервера {subject} нет. Выберите redis-7.0, redis-7.2, redis-7.4, redis-8.8 или valkey-9.1.
  key-beyond-server: >-
    Этот сервер не может хранить ключ {subject}: в нём нет таких сроков жизни полей, XNACK или IDMP. Удалите ключ или сначала выполните :reset.
  unknown-node: 'узла {subject} нет: узлы называются n1, n2 и так далее, а реплика — replica или n2-replica'
  bad-node-count: узлов может быть от 1 до 16, а не {subject}
  layout-is-set: 'узлы можно добавлять, но нельзя убирать или менять их вид: начните заново с :reset'
  node-is-stopped: 'узел {subject} остановлен или отрезан: сначала верните его через :start или :heal'
  former-primary-runs: 'узел {subject} отрезан, но ещё работает: после :heal он станет репликой'
  one-dump-file: в файл --save помещается один сервер, поэтому нескольких основных узлов с ним быть не может
  no-cluster: 'слоты есть только в кластере: начните с :cluster 3'
  bad-slot: слот — это число от 0 до 16383, а не {subject}
  slot-is-moving: 'этот слот уже переезжает на {subject}: сначала закончите тот переезд'
  migration-failed: 'ключ не удалось перенести, и слот переехал не до конца: {subject}'
  bad-fault: >-
    ошибка в описании сбоя около {subject}. Нужна задержка delay или одно из: error "ТЕКСТ", lose-reply, drop, down, silent; можно добавить command, key, client, node, after и times со значениями
  too-many-faults: 'сбоев может быть не больше 1000: уберите их через :fault off'
  not-for-clients: '{subject} имеет смысл только в скрипте'

ui/lua:
  title: Внутри скрипта
  line: строка {line, number}
  log: журнал ({level})
  work: работа {count, number}
  failed: На этой строке скрипт прервался с ошибкой.
  moreCalls: >-
    … и ещё {count, plural, one {# вызов} few {# вызова} many {# вызовов} other {# вызова}}
  moreLog: >-
    … и ещё {count, plural, one {# строка} few {# строки} many {# строк} other {# строки}} журнала

page/views:
  notLoaded: Не удалось загрузить этот вид. Проверьте соединение и перезагрузите страницу.
  label: Виды
  names:
    picture: Схема
    clients: Клиенты
    plots: Графики
    memory: Память
    report: Отчёт
    cluster: Кластер
    nodes: Узлы
    program: Программа
  hints:
    program: Чем закончилась программа из редактора
    picture: Структура внутри ключа и путь команды по ней
    clients: Дорожка каждого клиента с его командами, ожиданиями и блокировками
    plots: Память и доля попаданий от команды к команде
    memory: Карта памяти по префиксам ключей
    report: Что занимает память в дампе и как её сэкономить
    cluster: Узлы кластера с их слотами и ключами
    nodes: Серверы и записи, которые ещё идут к реплике

page/starters:
  title: Внутри каждого ключа — структура данных
  text: Выполните команду с ключом или выберите ключ, и здесь появится его схема.
  offer: Можно начать с примера.
  samples:
    listpack: Маленький хеш — один блок байтов
    hashtable: Большой становится хеш-таблицей
    skiplist: Большой zset — список с пропусками
    ttl: У ключа бывает срок жизни

ui/nodes:
  model: Учебная модель.
  about: Каждый узел — целый сервер. Gossip-протокола и выборов нет, поэтому переключение происходит только по вашей команде.
  alone: 'Всё лежит на одном узле. Попробуйте :cluster 3, :nodes 5 или :replica lag 200ms.'
  roles:
    primary: основной
    replica: копия для чтения
    former: бывший основной
  current: вы здесь
  down: не работает
  cutOff: отрезан
  skew: часы {duration}
  slots: слоты {ranges}
  slot: слот {slot}
  keys: Ключи
  keyCount: '{count, plural, one {# ключ} few {# ключа} many {# ключей} other {# ключа}}'
  bytes: Байты
  biggest: Самые большие ключи
  lag: задержка {duration}
  noLink: связи нет
  inFlight: 'в пути {count, plural, one {# запись} few {# записи} many {# записей} other {# записи}}'
  caughtUp: не отстаёт
  moving: 'Слот {slot} переезжает с {from} на {to}. Осталось перенести {left, plural, one {# ключ} few {# ключа} many {# ключей} other {# ключа}}.'
  faults: 'Включено сбоев: {count}. :fault off убирает все.'
  lopsided: >-
    Один ключ, {key}, — это {share} всех байтов. Ключ целиком живёт на одном узле, и новые узлы его не разделят.

ui/program:
  program: Программа
  run: Запустить
  stop: Остановить
  edit: Изменить
  explore: Найти гонку
  exploreHint: Запускает программу по многим расписаниям, каждый раз в новой лаборатории, пока не нарушится проверка
  running: Выполняется…
  empty: Напишите программу в редакторе и нажмите «Запустить» или «Найти гонку».
  fault: 'Программу не удалось запустить: {cause}'
  ended: Программа завершилась, ни одна проверка не нарушена.
  extent: '{commands, plural, one {# команда} few {# команды} many {# команд} other {# команды}} за {ms} мс по часам лаборатории.'
  found: 'Ошибка в расписании № {count}. Вот самая короткая из найденных историй; её зерно — {seed}.'
  clean: 'Ошибок нет, проверено {count, plural, one {# расписание} few {# расписания} many {# расписаний} other {# расписания}}. Это не доказательство: остальные не проверялись.'
  inconclusive: 'Прервано или закончилось гибелью клиента и потому ничего не показывает: {count}.'
  atLine: 'Строка {line}: {text}'
  failures:
    check: 'проверка нарушена: {message}'
    bareCheck: проверка нарушена
    loop: цикл крутится без конца и не даёт часам идти
    endless: программа не завершилась, исчерпав отведённые ей команды и таймеры
    memory: программе не хватило памяти
    stuck: программа ждёт того, что никогда не случится
    blocked: '{command} ждала бы вечно'
  events:
    pause: простоял {ms} мс
    death: погибает
    lost-reply: теряет ответ и переподключается
    quit: отключается
  story: Что произошло
  ms: '{ms} мс'
  line: 'строка {line}:'
  omitted: 'Шагов до этого: {count}.'
  save: Сохранить как скрипт
  link: Ссылка на эту историю
  tooLong: Запуск слишком длинный, чтобы хранить его по шагам.
  alsoTry: 'Пробовать также:'
  incidents:
    deaths: гибель воркеров
    lostReplies: потерю ответов
    failovers: переключение на реплику
  pull: Выключить Redis
  pullHint: Запускает снова; сервер лежит с первой трети запуска до середины
  plugIn: Запустить без сбоя
  columns:
    name: Замер
    count: Всего
    perSecond: В секунду
  failed: 'с ошибкой: {count}'
  database: 'Чтений из db: {reads}. Записей: {writes}. Самая длинная очередь: {queue}.'
  model: 'Время здесь модельное: заданные сеть и база плюс оценка времени каждой команды.'
  plots:
    seconds: секунды
    milliseconds: миллисекунды
    queue: Очередь к db
    calls: вызовы
    longest: самая длинная очередь
    rates: Частота
    perSecond: в секунду

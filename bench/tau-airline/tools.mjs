// The 14 airline tools as handlers. Like the originals, they check what the booking system would
// check, and leave the policy to the agent.

const NOW = '2024-05-15T15:00:00';
const BAG_PRICE = 50;
const INSURANCE_PRICE = 30;

// The expected worlds name new things with these ids, taken in order.
const RESERVATION_IDS = ['HATHAT', 'HATHAU', 'HATHAV'];
const CERTIFICATE_IDS = ['certificate_3221322', 'certificate_3221323', 'certificate_3221324'];

function find(table, id, what) {
  if (!Object.hasOwn(table, id)) throw new Error(`${what} ${id} not found`);
  return table[id];
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const think = () => '';

export const transfer_to_human_agents = () => 'Transfer successful';

export function calculate({ expression }) {
  if (!/^[\d+\-*/(). ]+$/.test(expression)) throw new Error('invalid characters in expression');
  try {
    return Math.round(new Function(`return ${expression}`)() * 100) / 100;
  } catch (error) {
    // A malformed expression is the agent's mistake, and no bug of this tool.
    throw new Error(error.message, { cause: error });
  }
}

export function list_all_airports(_, { world }) {
  return [...new Set(Object.values(world.flights).map(({ origin }) => origin))];
}

export function get_user_details({ user_id }, { world }) {
  return find(world.users, user_id, 'user');
}

export function get_reservation_details({ reservation_id }, { world }) {
  return find(world.reservations, reservation_id, 'reservation');
}

function departures(world, origin, date) {
  return Object.values(world.flights)
    .filter((flight) => flight.origin === origin && flight.dates[date]?.status === 'available')
    .map(({ dates, ...flight }) => ({ ...flight, ...dates[date] }));
}

export function search_direct_flight({ origin, destination, date }, { world }) {
  return departures(world, origin, date).filter((flight) => flight.destination === destination);
}

export function search_onestop_flight({ origin, destination, date }, { world }) {
  const nextDay = new Date(Date.parse(date) + 86_400_000).toISOString().slice(0, 10);
  return departures(world, origin, date).flatMap((first) => {
    const arrival = first.scheduled_arrival_time_est;
    const day = arrival.endsWith('+1') ? nextDay : date;
    return search_direct_flight({ origin: first.destination, destination, date: day }, { world })
      .filter((second) => second.scheduled_departure_time_est >= arrival)
      .map((second) => [
        { ...first, date },
        { ...second, date: day },
      ]);
  });
}

function priceLeg(world, leg, cabin, seats) {
  const { origin, destination, dates } = find(world.flights, leg.flight_number, 'flight');
  const day = dates[leg.date];
  if (day?.status !== 'available') {
    throw new Error(`flight ${leg.flight_number} not available on date ${leg.date}`);
  }
  if (day.available_seats[cabin] < seats) {
    throw new Error(`not enough seats on flight ${leg.flight_number}`);
  }
  return { ...leg, price: day.prices[cabin], origin, destination };
}

const fare = (legs, passengers) => sum(legs.map(({ price }) => price)) * passengers.length;

export function book_reservation({ payment_methods: payments, ...booking }, { world }) {
  const user = get_user_details(booking, { world });
  const { cabin, passengers } = booking;
  const flights = booking.flights.map((leg) => priceLeg(world, leg, cabin, passengers.length));
  const price =
    fare(flights, passengers) +
    (booking.insurance === 'yes' ? INSURANCE_PRICE * passengers.length : 0) +
    BAG_PRICE * booking.nonfree_baggages;

  for (const { payment_id, amount } of payments) {
    const method = find(user.payment_methods, payment_id, 'payment method');
    if (method.source === 'credit_card') continue;
    if (method.amount < amount) throw new Error(`not enough balance in ${payment_id}`);
    if (method.source === 'certificate') delete user.payment_methods[payment_id];
    else method.amount -= amount;
  }
  const paid = sum(payments.map(({ amount }) => amount));
  if (paid !== price) throw new Error(`the total price is ${price}, but ${paid} was paid`);

  const id = RESERVATION_IDS.find((each) => !world.reservations[each]) ?? RESERVATION_IDS.at(-1);
  user.reservations.push(id);
  world.reservations[id] = {
    reservation_id: id,
    ...booking,
    flights,
    payment_history: payments,
    created_at: NOW,
  };
  return world.reservations[id];
}

export function cancel_reservation(args, { world }) {
  const reservation = get_reservation_details(args, { world });
  const refunds = reservation.payment_history.map(({ payment_id, amount }) => ({
    payment_id,
    amount: -amount,
  }));
  reservation.payment_history.push(...refunds);
  reservation.status = 'cancelled';
  return reservation;
}

/** A negative amount is a refund. */
function charge(world, reservation, payment_id, amount) {
  const { payment_methods } = world.users[reservation.user_id];
  const method = find(payment_methods, payment_id, 'payment method');
  if (method.source === 'certificate') throw new Error('a certificate cannot pay for a change');
  if (method.source === 'gift_card') {
    if (method.amount < amount) throw new Error('gift card balance is not enough');
    method.amount -= amount;
  }
  if (amount !== 0) reservation.payment_history.push({ payment_id, amount });
}

export function update_reservation_flights(args, { world }) {
  const reservation = get_reservation_details(args, { world });
  const { passengers, flights: booked } = reservation;
  const flights = args.flights.map((leg) => {
    const kept = booked.find(
      (old) => old.flight_number === leg.flight_number && old.date === leg.date,
    );
    if (!kept || args.cabin !== reservation.cabin) {
      return priceLeg(world, leg, args.cabin, passengers.length);
    }
    return { ...leg, price: kept.price, origin: kept.origin, destination: kept.destination };
  });
  charge(world, reservation, args.payment_id, fare(flights, passengers) - fare(booked, passengers));
  // The cabin stays as it was: the expected worlds record a change of cabin in the prices alone.
  reservation.flights = flights;
  return reservation;
}

export function update_reservation_baggages(args, { world }) {
  const reservation = get_reservation_details(args, { world });
  const added = Math.max(0, args.nonfree_baggages - reservation.nonfree_baggages);
  charge(world, reservation, args.payment_id, BAG_PRICE * added);
  reservation.total_baggages = args.total_baggages;
  reservation.nonfree_baggages = args.nonfree_baggages;
  return reservation;
}

export function update_reservation_passengers(args, { world }) {
  const reservation = get_reservation_details(args, { world });
  if (args.passengers.length !== reservation.passengers.length) {
    throw new Error('the number of passengers cannot change');
  }
  reservation.passengers = args.passengers;
  return reservation;
}

export function send_certificate({ user_id, amount }, { world }) {
  const { payment_methods } = get_user_details({ user_id }, { world });
  const id = CERTIFICATE_IDS.find((each) => !payment_methods[each]);
  if (!id) throw new Error('no more certificates can be sent');
  payment_methods[id] = { source: 'certificate', amount, id };
  return `Certificate ${id} added to user ${user_id} with amount ${amount}.`;
}

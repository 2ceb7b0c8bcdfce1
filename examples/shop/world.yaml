order:
  '1001': { status: delivered, age_days: 5 }
  '1002': { status: delivered, age_days: 45 }
